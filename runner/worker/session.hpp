#pragma once

#include "worker/channel.hpp"
#include "worker/gpu.hpp"
#include "worker/plugin.hpp"

namespace cuassay {

/// What a worker keeps from one task to the next.
struct Session {
  Channel channel;
  Plugin plugin;
  Configure settings;
  std::optional<Gpu> gpu; ///< From the first point that needs it.
};

} // namespace cuassay

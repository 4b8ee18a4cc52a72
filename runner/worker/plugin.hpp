#pragma once

#include "model/description.hpp"
#include "protocol/heartbeat.hpp"

#include <cuassay/abi.h>

namespace cuassay {

struct Plugin {
  cuassay_plugin table{}; ///< What the plugin's own table lacks is null here.
  Description description;
};

/// Loads a library for the life of the process. Throws the cause if it is not a usable plugin.
Plugin load_plugin(const std::string& path, Heartbeat& heartbeat);

} // namespace cuassay

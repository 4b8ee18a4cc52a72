#pragma once

#include "frames.hpp"

#include <array>
#include <functional>
#include <string_view>

namespace copy_overlap {

struct Method {
  std::string_view name;
  Stages stages;
  /// The size of the device's input buffer, and of its output buffer.
  std::size_t (*device_bytes)(const Settings& settings);
  /// Does the untimed part, and returns what passes every frame through the stages.
  std::function<void()> (*prepare)(const Frames& frames, const cuassay::Setup& setup);
};

extern const std::array<Method, 7> methods;

} // namespace copy_overlap

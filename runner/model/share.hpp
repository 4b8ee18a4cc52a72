#pragma once

#include <cstdint>

namespace cuassay {

/// Every `count`th group of each step, beginning with group `index`.
struct Share {
  std::uint32_t index = 0;
  std::uint32_t count = 1;
};

} // namespace cuassay

#pragma once

#include "model/enum_names.hpp"

#include <cstdint>

namespace cuassay {

/// A scenario's `measure` key. Times are in seconds.
struct Measure {
  double precision = 0.005; ///< Half the interval's width, over the median.
  std::uint32_t min_samples = 10;
  std::uint32_t max_samples = 1000; ///< Never below min_samples.
  double max_time = 1;
  std::uint32_t warmup = 1;
  bool cold_cache = true; ///< `cache: cold`
  std::uint32_t repeats = 1;
  bool verify_every = false; ///< `verify: every`
  double timeout = 60;
  bool devices_together = false; ///< `devices: together`
};

/// The most that a scenario may ask for, which bounds the size of a record.
inline constexpr std::uint32_t sample_limit = 1'000'000;
inline constexpr std::uint32_t repeat_limit = 1000;

} // namespace cuassay

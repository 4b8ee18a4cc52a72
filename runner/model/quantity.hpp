#pragma once

#include "model/value.hpp"

namespace cuassay {

/// A number as people type it: `4096`, `1e6`, `16 MiB`, `250us`, `50GB/s`, `0.5%`.
struct Quantity {
  Value number;     ///< In base units: an integer if it is exactly one, otherwise a real.
  std::string unit; ///< "", "B", "s", "B/s", "FLOP/s", "Hz" or "ratio".
};

/// Throws InputError with the cause.
Quantity parse_quantity(std::string_view text);

} // namespace cuassay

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

/// Whether quantities can be written in this unit. Any other is only a label.
bool is_known_unit(std::string_view unit);

/// "s" for "ms", "ratio" for "%"; empty unless the label is a multiple of a known unit.
std::string_view base_unit_of(std::string_view label);

/// The integer that a real equals, if there is one and no digit of it can have been rounded away.
std::optional<std::int64_t> exact_integer(double real);

} // namespace cuassay

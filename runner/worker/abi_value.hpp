#pragma once

#include "model/value.hpp"

#include <cuassay/abi.h>

namespace cuassay {

/// As `type`, which an integer may be widened to. Throws the cause for any other type, and for a
/// real that is not finite. No value stays no value.
Value from_abi(const cuassay_value& raw, Type type);

/// Text points into `value`.
cuassay_value to_abi(const Value& value);

inline std::string text_or_empty(const char* text) { return text ? text : ""; }

} // namespace cuassay

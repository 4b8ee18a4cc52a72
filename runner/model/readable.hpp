#pragma once

#include "model/value.hpp"

namespace cuassay {

/// A measured value for people, to three or four digits: "7.07 us", "3.01 TB/s", "75%", "2954".
std::string readable(const Value& value, std::string_view unit);

/// A parameter's value as one would type it, with nothing lost: "16MiB", "256Mi", "10ms", "1000".
std::string as_typed(const Value& value, std::string_view unit);

/// Text that is safe on a terminal and on one line: control characters and invalid UTF-8 become
/// visible escapes.
std::string printable(std::string_view text);

} // namespace cuassay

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

/// The same for files, where line breaks and tabs can stay as they are.
std::string printable_lines(std::string_view text);

/// A change, given as a fraction: "+12.3%", "-0.4%".
std::string signed_percent(double fraction);

} // namespace cuassay

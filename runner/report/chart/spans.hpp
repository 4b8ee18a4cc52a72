#pragma once

#include <string>
#include <vector>

namespace cuassay {

/// One line of a plugin's timeline. Times are in seconds.
struct TimeSpan {
  std::string track, label;
  double start = 0, end = 0;
};

/// Reads RFC 4180 text that has the columns track, label, start and end, in any order and among
/// any others. Throws InputError with the cause.
std::vector<TimeSpan> parse_spans(std::string_view csv);

} // namespace cuassay

#pragma once

#include <fmt/core.h>

#include <string>

namespace cuassay {

/// fmt::vformat, compiled once: fmt is header-only here, and costs seconds in each file using it.
std::string vformat(fmt::string_view pattern, fmt::format_args arguments);

/// Use this in place of fmt::format.
template <class... Args>
std::string formatted(fmt::format_string<Args...> pattern, Args&&... arguments) {
  return cuassay::vformat(pattern, fmt::make_format_args(arguments...));
}

/// "1 point", "2 points".
std::string counted(std::size_t count, std::string_view noun);

/// The texts of a range, with `separator` between them.
template <class Range>
std::string joined(const Range& texts, std::string_view separator = ", ") {
  std::string all;
  std::string_view before;
  for (const auto& text : texts) {
    all.append(before).append(text);
    before = separator;
  }
  return all;
}

} // namespace cuassay

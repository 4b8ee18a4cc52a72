#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cuassay {

/// Whether the text matches [a-z][a-z0-9_]*, and is short enough to name a file.
bool is_valid_name(std::string_view name);

/// `vars`, `device` and the keywords of expressions.
bool is_reserved_name(std::string_view name);

/// Compares ASCII letters without regard to case.
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// The candidate that was typed, in any letter case; an exact match comes first.
std::optional<std::size_t> find_choice(std::string_view typed,
                                       const std::vector<std::string>& choices);

/// The `name` of each item.
template <class Range>
std::vector<std::string> names_in(const Range& items) {
  std::vector<std::string> all;
  all.reserve(items.size());
  for (const auto& item : items) all.emplace_back(item.name);
  return all;
}

/// A user's text for a message: printable, cut short if it is long, and in single quotes.
std::string in_quotes(std::string_view text);

/// The text without blanks at either end.
std::string_view trimmed(std::string_view text);

/// "; did you mean 'x'?" for the nearest candidate, or else "; expected one of: ..." or nothing.
std::string suggestion(std::string_view typed, const std::vector<std::string>& candidates);

} // namespace cuassay

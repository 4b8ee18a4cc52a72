#include "model/names.hpp"

#include "model/enum_names.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"

#include <algorithm>

namespace cuassay {

namespace {

constexpr std::size_t name_limit = 64;
constexpr std::size_t most_listed = 24;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Insertions, deletions, changes and swaps of neighbours, whatever the letter case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> table((a.size() + 1) * (b.size() + 1));
  const auto at = [&](std::size_t i, std::size_t j) -> auto& {
    return table[i * (b.size() + 1) + j];
  };
  const auto same = [&](std::size_t i, std::size_t j) { return lower(a[i]) == lower(b[j]); };
  for (std::size_t i = 0; i <= a.size(); ++i) at(i, 0) = i;
  for (std::size_t j = 0; j <= b.size(); ++j) at(0, j) = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = at(i - 1, j - 1) + (same(i - 1, j - 1) ? 0 : 1);
      at(i, j) = std::min({at(i - 1, j) + 1, at(i, j - 1) + 1, change});
      if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1)) {
        at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
      }
    }
  }
  return at(a.size(), b.size());
}

const std::string* nearest(std::string_view typed, const std::vector<std::string>& candidates) {
  if (typed.empty() || typed.size() > 2 * name_limit) return nullptr;
  const std::string* best = nullptr;
  std::size_t least = (typed.size() + 1) / 3 + 1;
  for (const std::string& candidate : candidates) {
    if (candidate.size() > 2 * name_limit) continue;
    if (const std::size_t distance = edit_distance(typed, candidate); distance < least) {
      least = distance;
      best = &candidate;
    }
  }
  if (best != nullptr || typed.size() < 3) return best;
  const auto extends = [&](const std::string& name) {
    return name.starts_with(typed) || (name.size() >= 3 && typed.starts_with(name));
  };
  if (std::ranges::count_if(candidates, extends) != 1) return nullptr;
  return &*std::ranges::find_if(candidates, extends);
}

} // namespace

bool is_valid_name(std::string_view name) {
  return !name.empty() && name.size() <= name_limit && name[0] >= 'a' && name[0] <= 'z' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

bool is_reserved_name(std::string_view name) {
  constexpr auto reserved = names("vars", "device", "and", "or", "not", "true", "false");
  return std::ranges::contains(reserved, name);
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::optional<std::size_t> find_choice(std::string_view typed,
                                       const std::vector<std::string>& choices) {
  auto found = std::ranges::find(choices, typed);
  if (found == choices.end()) {
    found = std::ranges::find_if(
        choices, [&](const std::string& choice) { return equal_ignoring_case(choice, typed); });
  }
  if (found == choices.end()) return std::nullopt;
  return found - choices.begin();
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 80;
  if (text.size() <= longest) return "'" + printable(text) + "'";
  std::size_t end = longest;
  while (end > longest - 3 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
  return "'" + printable(text.substr(0, end)) + "...'";
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& candidates) {
  if (const std::string* best = nearest(typed, candidates)) {
    return "; did you mean " + in_quotes(*best) + "?";
  }
  if (candidates.empty() || candidates.size() > most_listed) return "";
  return "; expected one of: " + printable(joined(candidates));
}

} // namespace cuassay

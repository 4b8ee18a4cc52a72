#include "scenario/diagnostics.hpp"

#include "model/format.hpp"
#include "model/names.hpp"
#include "model/readable.hpp"

#include <algorithm>

namespace cuassay {

namespace {

constexpr std::size_t most_listed = 50;
constexpr std::size_t most_added = 2000;

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

std::size_t characters(std::string_view text) {
  return std::ranges::count_if(text, starts_character);
}

/// The line, or the part of a long one around the column, with a caret beneath.
std::string excerpt(std::string_view line, std::size_t column) {
  constexpr std::size_t reach = 100;
  std::size_t start = column - std::min(column, reach);
  std::size_t end = std::min(line.size(), column + reach);
  while (start < column && !starts_character(line[start])) ++start;
  while (end > column && end < line.size() && !starts_character(line[end])) --end;
  const std::string before =
      (start > 0 ? "..." : "") + printable(line.substr(start, column - start));
  return formatted("\n    {}{}{}\n    {}^", before, printable(line.substr(column, end - column)),
                   end < line.size() ? "..." : "", std::string(characters(before), ' '));
}

std::string located(const SourceText& origin, const Mistake& mistake) {
  const auto argument = origin.arguments.find(mistake.place.line);
  if (argument != origin.arguments.end()) return argument->second + ": " + mistake.what();
  const std::string line = line_of(origin, mistake.place.line);
  std::size_t column = std::min<std::size_t>(mistake.place.column, line.size());
  // Quotes, escapes and folded lines come between a value and its text in the file.
  if (const std::size_t found = line.find(mistake.before, column); found != std::string::npos) {
    column = found + mistake.before.size();
  }
  return formatted("{}:{}:{}: {}{}", printable(origin.file), mistake.place.line + 1,
                   characters(line.substr(0, column)) + 1, mistake.what(),
                   trimmed(line).empty() ? "" : excerpt(line, column));
}

} // namespace

std::size_t find_in(const SourceText& origin, char wanted, std::size_t from) {
  const std::string& bytes = origin.bytes;
  // In UTF-16 the same byte is also half of many letters. Its first character is a byte order mark
  // or ASCII.
  const bool in_pairs = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
                        std::string_view(bytes).substr(0, 2).contains('\0');
  std::size_t at = bytes.find(wanted, from);
  while (in_pairs && at != std::string::npos && bytes[at ^ 1U] != '\0') {
    at = bytes.find(wanted, at + 1);
  }
  return at;
}

std::string line_of(const SourceText& origin, std::uint32_t line) {
  std::size_t start = 0;
  for (const std::string_view byte_order_mark : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
    if (origin.bytes.starts_with(byte_order_mark)) start = byte_order_mark.size();
  }
  for (; line > 0; --line) {
    const std::size_t end = find_in(origin, '\n', start);
    if (end == std::string::npos) return "";
    start = end + 1;
  }
  std::string text = origin.bytes.substr(start, find_in(origin, '\n', start) - start);
  std::erase(text, '\0'); // This leaves the ASCII of a UTF-16 file legible.
  if (text.ends_with('\r')) text.pop_back();
  return text;
}

void Diagnostics::add(const Mistake& mistake) {
  ++count_;
  if (*mistake.what() != '\0' && seen_.emplace(mistake.place, mistake.what()).second) {
    mistakes_.push_back(mistake);
  }
  if (is_stopped_ || mistakes_.size() >= most_listed || count_ >= most_added) {
    throw InputError(listing() + "\nThe rest of the scenario was not checked.");
  }
}

void Diagnostics::stop(Place place, const std::string& cause) {
  is_stopped_ = true;
  throw Mistake(place, cause);
}

bool Diagnostics::attempt(const std::function<void()>& work) {
  const std::size_t before = count_;
  try {
    work();
  } catch (const Mistake& mistake) {
    add(mistake);
  }
  return count_ == before;
}

void Diagnostics::throw_if_any() const {
  if (count_ > 0) throw InputError(listing());
}

std::string Diagnostics::listing() const {
  std::multimap<Place, const Mistake*> ordered;
  for (const Mistake& mistake : mistakes_) ordered.emplace(mistake.place, &mistake);
  std::vector<std::string> lines;
  lines.reserve(ordered.size());
  for (const auto& [place, mistake] : ordered) lines.push_back(located(origin_, *mistake));
  return joined(lines, "\n");
}

} // namespace cuassay

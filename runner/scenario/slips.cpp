#include "scenario/slips.hpp"

#include "model/names.hpp"

#include <algorithm>

namespace cuassay {

namespace {

std::optional<Mistake> slip_in(std::string_view line, std::uint32_t number) {
  constexpr std::pair<std::string_view, const char*> slips[] = {
      {"\u00a0", "this is a no-break space; use an ordinary one"},
      {"${", "write $(...) for ${...}"},
      {"```", "this is a Markdown fence; remove it, and the one that closes it"}};
  const auto at = [&](std::size_t column, const char* cause) {
    return Mistake({number, static_cast<std::uint32_t>(column)}, cause);
  };
  line = line.substr(0, line.find('#'));
  if (trimmed(line).empty()) return std::nullopt;
  if (const std::size_t tab = line.find('\t'); tab < line.find_first_not_of(" \t")) {
    return at(tab, "YAML does not allow a tab in indentation; use spaces");
  }
  for (const auto& [text, cause] : slips) {
    if (const std::size_t found = line.find(text); found < line.size()) return at(found, cause);
  }
  const std::size_t colon = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_ -");
  if (colon < line.size() - 1 && line[colon] == ':' && line[colon + 1] > ' ') {
    return at(colon, "write NAME: VALUE, with a space after the colon");
  }
  return std::nullopt;
}

std::uint32_t line_at(const SourceText& origin, std::size_t offset) {
  std::uint32_t line = 0;
  for (std::size_t end = find_in(origin, '\n', 0); end < offset; ++line) {
    end = find_in(origin, '\n', end + 1);
  }
  return line;
}

} // namespace

std::optional<Mistake> find_bare_return(const SourceText& origin) {
  for (std::size_t at = find_in(origin, '\r', 0); at != std::string::npos;
       at = find_in(origin, '\r', at + 1)) {
    const std::size_t end = find_in(origin, '\n', at);
    if (end != std::string::npos && end == origin.bytes.find_first_not_of('\0', at + 1)) continue;
    const std::uint32_t line = line_at(origin, at);
    const std::string text = line_of(origin, line);
    return Mistake(
        {line, static_cast<std::uint32_t>(std::min(text.find('\r'), text.size()))},
        "this is a bare carriage return; remove it, or save the file with LF or CRLF endings");
  }
  return std::nullopt;
}

std::optional<Mistake> find_slip(const SourceText& origin, Place first, Place last) {
  constexpr std::uint32_t most_lines = 20;
  const std::uint32_t start = std::max(first.line, last.line - std::min(last.line, most_lines));
  for (std::uint32_t number = std::min(start, last.line); number <= last.line; ++number) {
    if (auto slip = slip_in(line_of(origin, number), number)) return slip;
  }
  return std::nullopt;
}

} // namespace cuassay

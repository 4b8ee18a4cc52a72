#include "report/csv.hpp"

#include "model/readable.hpp"

#include <algorithm>

namespace cuassay {

namespace {

bool is_plain(char c) { return c >= ' ' && c <= '~' && c != ',' && c != '"'; }

bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

void append_csv_text(std::string& out, std::string_view text) {
  const std::string_view guard = looks_like_formula(text) ? "'" : "";
  if (std::ranges::all_of(text, is_plain)) {
    out.append(guard).append(text);
    return;
  }
  out.append(1, '"').append(guard);
  for (const char c : printable_lines(text)) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

} // namespace

void append_csv_cell(std::string& out, const Value& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) {
    append_csv_text(out, *text);
  } else {
    append_text(out, cell);
  }
}

void append_csv_line(std::string& out, std::span<const Value> cells) {
  for (const Value& cell : cells) {
    if (&cell != cells.data()) out += ',';
    append_csv_cell(out, cell);
  }
  out += '\n';
}

std::string csv_header(const std::vector<Column>& columns) {
  Values titles;
  for (const Column& column : columns) titles.emplace_back(column.name);
  std::string line;
  append_csv_line(line, titles);
  return line;
}

} // namespace cuassay

#include "report/csv.hpp"

#include "model/readable.hpp"

#include <algorithm>

namespace cuassay {

namespace {

bool is_plain(char c) { return c >= ' ' && c <= '~' && c != ',' && c != '"'; }

bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && std::string_view("=+-@").contains(text[first]);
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

void append_line(std::string& out, std::span<const Value> cells, bool mark_reals) {
  for (const Value& cell : cells) {
    if (&cell != cells.data()) out += ',';
    if (const auto* text = std::get_if<std::string>(&cell)) {
      append_csv_text(out, *text);
      continue;
    }
    const std::size_t start = out.size();
    append_text(out, cell);
    if (mark_reals && type_of(cell) == Type::real &&
        out.find_first_of(".e", start) == std::string::npos) {
      out += ".0";
    }
  }
  out += '\n';
}

} // namespace

void append_csv_line(std::string& out, std::span<const Value> cells) {
  append_line(out, cells, false);
}

void append_typed_csv_line(std::string& out, std::span<const Value> cells) {
  append_line(out, cells, true);
}

std::string csv_header(const std::vector<Column>& columns) {
  Values titles;
  for (const Column& column : columns) titles.emplace_back(column.name);
  std::string line;
  append_csv_line(line, titles);
  return line;
}

} // namespace cuassay

#include "report/text_table.hpp"

#include "model/readable.hpp"
#include "report/text_layout.hpp"
#include "system/file.hpp"

#include <algorithm>
#include <cstdio>

namespace cuassay {

TextTable::TextTable(std::vector<Heading> headings) : headings_(std::move(headings)) {
  std::vector<std::string> titles;
  titles.reserve(headings_.size());
  for (const Heading& heading : headings_) titles.push_back(heading.title);
  if (!std::ranges::all_of(titles, &std::string::empty)) add(std::move(titles));
}

void TextTable::add(std::vector<std::string> cells) {
  cells.resize(headings_.size());
  for (std::string& cell : cells) cell = printable(cell);
  lines_.push_back({.cells = std::move(cells)});
}

void TextTable::add_remark(std::string_view remark) {
  lines_.push_back({.remark = printable(remark)});
}

std::string TextTable::text(std::size_t indent) const {
  std::vector<std::size_t> widths(headings_.size());
  for (const Line& line : lines_) {
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(line.cells[i]));
    }
  }
  std::string out;
  for (const Line& line : lines_) {
    std::string text = std::string(indent, ' ') + line.remark;
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::size_t padding = widths[i] - display_width(line.cells[i]);
      const std::size_t before = headings_[i].align_right ? padding : 0;
      text.append(before, ' ').append(line.cells[i]).append(padding - before + 2, ' ');
    }
    out.append(text, 0, text.find_last_not_of(' ') + 1).append(1, '\n');
  }
  return out;
}

void print(std::string_view text) {
  if (text.empty()) return;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw_errno("cannot write to standard output");
  }
}

} // namespace cuassay

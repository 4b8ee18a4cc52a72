#include "report/text_layout.hpp"

#include "model/format.hpp"
#include "model/readable.hpp"

#include <algorithm>
#include <cmath>

namespace cuassay {

std::size_t display_width(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return text.size();
  // fmt knows which characters are wide, and shows it by how much it pads.
  return 2 * text.size() - formatted("{:<{}}", text, text.size()).size();
}

std::string clipped(std::string_view text, std::size_t width) {
  constexpr std::string_view ellipsis = "...";
  // No character has more than four bytes.
  std::string shown = printable(text.substr(0, 4 * (width + 2)));
  if (display_width(shown) <= width) return shown;
  while (!shown.empty() && display_width(shown) + ellipsis.size() > width) {
    while ((static_cast<unsigned char>(shown.back()) & 0xc0U) == 0x80) shown.pop_back();
    shown.pop_back();
  }
  return shown.append(ellipsis);
}

std::string paragraph(std::string_view text, std::size_t indent) {
  const std::string shown = printable(text);
  std::string out(indent, ' ');
  std::size_t column = indent;
  for (std::size_t start = 0; start < shown.size();) {
    const std::size_t end = std::min(shown.find(' ', start), shown.size());
    const std::string_view word = std::string_view(shown).substr(start, end - start);
    const std::size_t width = display_width(word);
    if (start > 0 && column + 1 + width > page_width) {
      column = indent + 2;
      out.append(1, '\n').append(column, ' ');
    } else if (start > 0) {
      out += ' ';
      ++column;
    }
    out += word;
    column += width;
    start = end + 1;
  }
  return out + '\n';
}

std::string ratio_text(double ratio) {
  return formatted("{:.{}f}", ratio, ratio < 0.095 ? 3 : ratio < 9.995 ? 2 : ratio < 99.95 ? 1 : 0);
}

std::string bar(double share, std::size_t width) {
  constexpr auto eighths = names("", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█");
  if (!(share > 0)) return {};
  const auto length = static_cast<std::size_t>(
      std::max(1.0, std::round(std::min(share, 1.0) * 8 * static_cast<double>(width))));
  std::string out;
  for (std::size_t i = 0; i < length / 8; ++i) out += eighths.back();
  return out.append(eighths.at(length % 8));
}

} // namespace cuassay

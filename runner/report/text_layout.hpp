// Fitting text to a terminal.
#pragma once

#include <string>
#include <string_view>

namespace cuassay {

inline constexpr std::size_t page_width = 100;

/// The terminal columns that printable text takes.
std::size_t display_width(std::string_view text);

/// The text made printable, and cut with "..." if it is wider than `width`.
std::string clipped(std::string_view text, std::size_t width);

/// The text made printable, as whole lines of the page's width, broken at spaces. Lines after the
/// first are indented by two more.
std::string paragraph(std::string_view text, std::size_t indent = 0);

/// "4.71", "30.2", "128": a speedup.
std::string ratio_text(double ratio);

/// A bar of `share` (0 to 1) of `width` columns.
std::string bar(double share, std::size_t width);

} // namespace cuassay

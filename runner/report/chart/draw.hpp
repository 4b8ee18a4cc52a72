#pragma once

#include "report/chart/figure.hpp"

namespace cuassay {

/// Whether gnuplot is installed.
bool can_draw();

/// One <svg> element, which is also a whole SVG file. Every id in it begins with `id_prefix`, so
/// that several can share a page. Throws, with gnuplot's message, if that fails.
std::string draw_svg(const Figure& figure, std::string_view id_prefix);

} // namespace cuassay

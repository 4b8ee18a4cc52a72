#pragma once

#include "report/chart/figure.hpp"

namespace cuassay {

/// Surrounds the number of a text in a script, and pads it to that text's width: "~3~~~~~".
inline constexpr char placeholder_mark = '~';

/// No text of a figure is in its script, where gnuplot could run or reformat it. Each has a
/// placeholder, to be replaced in what gnuplot draws.
struct GnuplotScript {
  std::string commands;           ///< They write SVG to standard output.
  std::vector<std::string> texts; ///< Printable, by placeholder.
};

GnuplotScript gnuplot_script(const Figure& figure);

} // namespace cuassay

// A chart as plain shapes: what the builders make, and all that a drawing program needs.
#pragma once

#include "report/chart/axis.hpp"

namespace cuassay {

/// A position and the box around it: a point with its intervals, or a rectangle.
struct Mark {
  double x = 0, y = 0;
  double left = 0, right = 0, bottom = 0, top = 0;
  double value = 0; ///< For Shape::cells.
};

enum class Shape : std::uint8_t {
  line,     ///< Through the points, with a symbol at each if they are few.
  dots,     ///< A symbol at each point.
  boxes,    ///< Filled.
  outlines, ///< Boxes that are not filled.
  cells,    ///< Boxes coloured by their value.
  strokes,  ///< From each box's bottom left corner to its top right one.
};

struct Layer {
  Shape shape = Shape::line;
  std::string name;                  ///< Its entry in the legend, if any.
  std::optional<std::size_t> colour; ///< A position in the palette, or else plain ink.
  std::size_t dash = 0;              ///< 0 is solid.
  std::vector<Mark> marks;
};

enum class Anchor : std::uint8_t { after, centre, centre_on_dark };

struct Annotation {
  double x = 0, y = 0;
  std::string text;
  Anchor anchor = Anchor::after;
};

/// Its texts are raw: they may hold any bytes.
struct Figure {
  std::string title;
  std::string subject;            ///< What was measured, and where: a saved chart stands alone.
  std::vector<std::string> notes; ///< Sentences: how to read it, and what it leaves out.
  Axis x, y;
  std::optional<Axis> shades; ///< The scale of Shape::cells.
  std::vector<Layer> layers;
  std::vector<Annotation> annotations;
  int plot_height = 260; ///< Pixels, of the area inside the axes.
};

} // namespace cuassay

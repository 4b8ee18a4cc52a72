#pragma once

#include "model/row.hpp"

#include <limits>

namespace cuassay {

struct Tick {
  double at = 0;
  std::string label;
};

/// Positions are in base units; only the title and the labels are scaled for people.
struct Axis {
  std::string title;
  double from = 0, to = 1; ///< Never equal. `from` is the greater on an axis that runs downwards.
  bool log = false;
  std::vector<Tick> ticks;
  bool grid = true;

  /// How far along the axis a position is, from 0 to 1.
  [[nodiscard]] double share(double position) const;
};

/// The least and greatest of some numbers.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void include(double value);
  /// Whether a linear axis would hide the smaller values.
  [[nodiscard]] bool is_wide() const;
};

/// As `readable`, with the micro sign that a page can show and a terminal may not.
std::string typeset(const Value& value, std::string_view unit);

enum class Span : std::uint8_t { from_zero, tight };

/// An axis with round ticks. It is logarithmic if the extent is wide, unless `log` says otherwise
/// or some value is not positive.
Axis value_axis(const Column& column, Extent extent, std::optional<bool> log,
                Span span = Span::from_zero);

/// An axis with a tick at each of a parameter's values, logarithmic if they are spaced so.
/// `levels` are ascending numbers.
Axis sweep_axis(const Column& column, const Values& levels, std::optional<bool> log);

/// Where a sweep_axis puts a value. On a logarithmic one, zero (often "automatic") is at the left.
double place(const Axis& sweep, double value);

/// An axis of names at 0, 1, 2..., with at most `room` of them written.
Axis named_axis(std::string title, const std::vector<std::string>& labels, std::size_t room);

/// How many such labels fit side by side along a horizontal axis.
std::size_t room_across(const std::vector<std::string>& labels);

} // namespace cuassay

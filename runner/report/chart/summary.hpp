// What the builders of figures share: reducing rows to what fits in a chart.
#pragma once

#include "report/chart/choose.hpp"
#include "report/chart/figure.hpp"

namespace cuassay {

struct Plotted {
  double value = 0, low = 0, high = 0;
};

/// Reads one outcome, with its interval if it has one.
class Estimator {
public:
  Estimator(const Dataset& data, const Measured& y);

  /// One row's value and interval, or the median and range of several. NaN if none has a value.
  [[nodiscard]] Plotted operator()(const RowSet& rows) const;
  /// Says what the whiskers of a chart mean, if it has any.
  void explain(const Choice& choice, Figure& figure) const;

private:
  const Measured* y_;
  const Measured* source_; ///< Whose interval it is: y's own, or for a rate the time's.
  const Measured *low_, *high_;
};

/// The best value among the rows: the least, unless higher is better.
double best_of(const Measured& y, const RowSet& rows);

/// Keeps, in their order, the `limit` groups with the best values, and notes it if any are lost.
void keep_best(std::vector<RowSet>& groups, std::size_t limit, const Measured& y,
               std::string_view noun, Figure& figure);

/// Keeps `limit` groups, evenly spread from the first to the last, and notes it if any are lost.
void keep_spread(std::vector<RowSet>& groups, std::size_t limit, std::vector<std::string>& notes);

/// The rows of all the groups, ascending.
RowSet merged(const std::vector<RowSet>& groups);

/// "time by method and n"
std::string title_of(const Choice& choice);

/// A bar from `left` to `right`, centred on `y`.
Mark box(double left, double right, double y, double thickness);

/// Extends the horizontal axis so that the annotations fit after their bars.
void leave_room(Figure& figure);

/// A vertical axis of `slots` rows from the top down; sets the figure's height to suit.
void set_rows(Figure& figure, std::vector<Tick> names, double slots);

} // namespace cuassay

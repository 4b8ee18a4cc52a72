#include "model/format.hpp"
#include "report/chart/figures.hpp"
#include "report/chart/summary.hpp"
#include "report/text_layout.hpp"

#include <algorithm>
#include <cmath>

namespace cuassay {

namespace {

constexpr std::size_t bar_limit = 40;
constexpr double thickness = 0.76; // Of a slot.
constexpr double group_gap = 0.6;  // Slots.
/// Each bar has its value written after it, so it need only be long enough to be seen.
constexpr double linear_ratio = 200;

std::string caption(const Dataset& data, const Measured& y, const Measured* speedup, double value,
                    const RowSet& rows) {
  std::string text = typeset(value, y.column.unit);
  if (!speedup) return text;
  const double ratio = Estimator(data, *speedup)(rows).value;
  if (std::isnan(ratio)) return text;
  return formatted("{} ({})", text, ratio == 1 ? "baseline" : ratio_text(ratio) + "×");
}

/// A bar's length means nothing on a logarithmic axis, so there each becomes a dot.
void finish_layers(Figure& figure, Layer whiskers) {
  if (figure.x.log) {
    for (Layer& layer : figure.layers) layer.shape = Shape::dots;
    figure.y.grid = figure.layers.size() == 1;
  }
  figure.layers.push_back(std::move(whiskers));
}

} // namespace

Figure bars_figure(const Dataset& data, const Choice& choice) {
  const Measured& y = *choice.y;
  const Estimator estimate(data, y);
  // A speedup is a ratio of times: beside another result it would be taken for that one's.
  const Measured* speedup = y.column.name == "time" ? data.outcome("speedup") : nullptr;
  Figure figure{.title = title_of(choice)};
  estimate.explain(choice, figure);
  if (speedup) figure.notes.emplace_back("Speedups, in brackets, are from paired samples.");

  std::vector<RowSet> series = group_by(choice.series, rows_with(y));
  keep_best(series, series_limit, y, "series", figure);
  std::vector<RowSet> groups = group_by(choice.x, merged(series));
  std::size_t bars = 0;
  for (const RowSet& rows : series) bars += group_by(choice.x, rows).size();
  if (bars > bar_limit) keep_best(groups, bar_limit / series.size(), y, "points", figure);
  for (const RowSet& rows : series) {
    figure.layers.push_back({Shape::boxes, label_of(choice.series, rows[0]), figure.layers.size()});
  }

  Layer whiskers{Shape::strokes};
  std::vector<Tick> labels;
  Extent extent;
  double slot = 0;
  for (const RowSet& group : groups) {
    if (slot > 0 && series.size() > 1) slot += group_gap;
    const double first = slot;
    for (std::size_t i = 0; i < series.size(); ++i) {
      RowSet rows;
      std::ranges::set_intersection(group, series[i], std::back_inserter(rows));
      if (rows.empty()) continue;
      const Plotted e = estimate(rows);
      figure.layers[i].marks.push_back(box(0, e.value, slot, thickness));
      whiskers.marks.push_back(box(e.low, e.high, slot, 0));
      figure.annotations.push_back(
          {std::max(e.high, 0.0), slot, caption(data, y, speedup, e.value, rows)});
      extent.include(e.low);
      extent.include(e.high);
      ++slot;
    }
    labels.push_back({(first + slot - 1) / 2, label_of(choice.x, group[0])});
  }
  // Bars lie along x but show y, so either name for their axis will do.
  const bool log =
      choice.log_x == true || choice.log_y.value_or(extent.high > linear_ratio * extent.low);
  figure.x = value_axis(y.column, extent, log);
  set_rows(figure, std::move(labels), slot);
  leave_room(figure);
  finish_layers(figure, std::move(whiskers));
  return figure;
}

Figure phases_figure(const Dataset& data, const Choice& choice) {
  const Measured& time = *data.outcome("time");
  const Estimator total_of(data, time);
  Figure figure{.title = title_of(choice)};
  figure.notes.emplace_back(
      "The median of each phase. The stroke and the number give the whole time.");
  std::vector<RowSet> points = group_by(choice.x, rows_with(time));
  keep_spread(points, bar_limit, figure.notes);

  Extent totals;
  for (const RowSet& rows : points) totals.include(total_of(rows).value);
  const bool as_shares = totals.is_wide(); // Or the small points' phases could not be seen.
  std::vector<Estimator> phases;
  for (const Measured* phase : data.phases()) {
    figure.layers.push_back({Shape::boxes, phase->column.name, phases.size()});
    phases.emplace_back(data, *phase);
  }

  Layer strokes{Shape::strokes};
  std::vector<Tick> labels;
  Extent extent;
  for (const RowSet& rows : points) {
    const auto slot = static_cast<double>(labels.size());
    const double total = total_of(rows).value;
    const double unit = as_shares ? total : 1;
    double end = 0;
    for (std::size_t i = 0; i < phases.size(); ++i) {
      const double length = phases[i](rows).value / unit;
      if (!(length > 0)) continue;
      figure.layers[i].marks.push_back(box(end, end + length, slot, thickness));
      end += length;
    }
    strokes.marks.push_back(box(total / unit, total / unit, slot, 0.92));
    end = std::max(end, total / unit);
    figure.annotations.push_back({end, slot, typeset(total, "s")});
    extent.include(end);
    labels.push_back({slot, label_of(choice.x, rows[0])});
  }
  const Column share{.name = "share of time", .unit = "ratio"};
  figure.x = value_axis(as_shares ? share : time.column, extent, false);
  set_rows(figure, std::move(labels), static_cast<double>(points.size()));
  leave_room(figure);
  figure.layers.push_back(std::move(strokes));
  return figure;
}

} // namespace cuassay

#include "report/chart/summary.hpp"

#include "model/format.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cuassay {

namespace {

/// Lower is better, for any outcome.
double cost(const Measured& y, double value) {
  return y.column.better == Better::higher ? -value : value;
}

} // namespace

Estimator::Estimator(const Dataset& data, const Measured& y)
    : y_(&y),
      source_(y.column.name == "bandwidth" || y.column.name == "flops" ? data.outcome("time") : &y),
      low_(data.outcome(source_->column.name + "_low")),
      high_(data.outcome(source_->column.name + "_high")) {}

Plotted Estimator::operator()(const RowSet& rows) const {
  if (rows.size() == 1) {
    const double value = y_->values[rows[0]];
    if (!low_ || !high_) return {value, value, value};
    double low = low_->values[rows[0]], high = high_->values[rows[0]];
    if (source_ != y_) {
      const double amount = value * source_->values[rows[0]];
      std::tie(low, high) = std::pair(amount / high, low > 0 ? amount / low : value);
    }
    return {value, std::fmin(value, low), std::fmax(value, high)};
  }
  std::vector<double> values;
  for (const std::uint32_t row : rows) {
    if (!std::isnan(y_->values[row])) values.push_back(y_->values[row]);
  }
  if (values.empty()) return {NAN, NAN, NAN};
  std::ranges::sort(values);
  const double median = std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
  return {median, values.front(), values.back()};
}

void Estimator::explain(const Choice& choice, Figure& figure) const {
  if (choice.folds_lanes) {
    figure.notes.emplace_back("Each mark is the median over hosts and GPUs, with their range.");
  } else if (low_ && high_) {
    figure.notes.emplace_back("Medians, with 95% intervals.");
  }
}

double best_of(const Measured& y, const RowSet& rows) {
  return y.values[std::ranges::min(rows, {}, [&](auto row) { return cost(y, y.values[row]); })];
}

void keep_best(std::vector<RowSet>& groups, std::size_t limit, const Measured& y,
               std::string_view noun, Figure& figure) {
  if (groups.size() <= limit) return;
  figure.notes.push_back(
      formatted("Of {} {}, the {} with the {} {} are drawn.", groups.size(), noun, limit,
                y.column.better == Better::higher ? "highest" : "lowest", y.column.name));
  std::vector<std::pair<double, std::size_t>> ranked;
  ranked.reserve(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    ranked.emplace_back(cost(y, best_of(y, groups[i])), i);
  }
  std::ranges::sort(ranked);
  for (std::size_t i = limit; i < ranked.size(); ++i) groups[ranked[i].second].clear();
  std::erase(groups, RowSet{});
}

void keep_spread(std::vector<RowSet>& groups, std::size_t limit, std::vector<std::string>& notes) {
  if (groups.size() <= limit) return;
  notes.push_back(
      formatted("Of {} points, {} are drawn, spread over the sweep.", groups.size(), limit));
  std::vector<RowSet> kept(limit);
  for (std::size_t i = 0; i < limit; ++i) kept[i] = groups[i * (groups.size() - 1) / (limit - 1)];
  groups = std::move(kept);
}

RowSet merged(const std::vector<RowSet>& groups) {
  RowSet rows;
  for (const RowSet& group : groups) rows.append_range(group);
  std::ranges::sort(rows);
  return rows;
}

std::string title_of(const Choice& choice) {
  Factors factors = choice.x;
  factors.append_range(choice.series);
  std::string what = choice.kind == ChartKind::phases ? "phases" : choice.y->column.name;
  if (factors.empty()) return what;
  const std::string last = factors.back()->column.name;
  factors.pop_back();
  return formatted("{} by {}{}{}", what, names_of(factors), factors.empty() ? "" : " and ", last);
}

Mark box(double left, double right, double y, double thickness) {
  return {right, y, left, right, y + thickness / 2, y - thickness / 2};
}

void leave_room(Figure& figure) {
  constexpr double characters_across = 84; // Of the whole figure, the names on the left included.
  std::size_t names = 0;
  for (const Tick& tick : figure.y.ticks) names = std::max(names, tick.label.size());
  const double across = std::max(characters_across - static_cast<double>(names), 40.0);
  double stretch = 1;
  for (const Annotation& note : figure.annotations) {
    const double taken = std::min(static_cast<double>(note.text.size() + 1) / across, 0.5);
    stretch = std::max(stretch, figure.x.share(note.x) / (1 - taken));
  }
  Axis& x = figure.x;
  x.to = x.log ? x.from * std::pow(x.to / x.from, stretch) : x.from + (x.to - x.from) * stretch;
}

void set_rows(Figure& figure, std::vector<Tick> names, double slots) {
  figure.y = {.from = slots - 0.3, .to = -0.7, .ticks = std::move(names), .grid = false};
  figure.plot_height = static_cast<int>((slots + 0.4) * (slots > 10 ? 18 : slots > 5 ? 26 : 34));
}

} // namespace cuassay

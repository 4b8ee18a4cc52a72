#include "report/chart/figures.hpp"
#include "report/chart/summary.hpp"

#include <algorithm>

namespace cuassay {

namespace {

constexpr std::size_t mark_limit = 300; // A series; the plot is about 500 pixels wide.
constexpr std::size_t dash_limit = 3;

/// Keeps the lowest and highest mark of each stretch, so that no spike or dip is lost.
std::vector<Mark> thinned(const std::vector<Mark>& marks) {
  constexpr auto stretches = static_cast<std::ptrdiff_t>(mark_limit / 2);
  std::vector<Mark> kept;
  for (std::ptrdiff_t i = 0; i < stretches; ++i) {
    const auto [low, high] = std::ranges::minmax_element(
        marks.begin() + i * std::ssize(marks) / stretches,
        marks.begin() + (i + 1) * std::ssize(marks) / stretches, {}, &Mark::y);
    kept.push_back(*std::min(low, high));
    kept.push_back(*std::max(low, high));
  }
  return kept;
}

class LineBuilder {
public:
  LineBuilder(const Dataset& data, const Choice& choice)
      : choice_(choice), x_(*choice.x[0]), estimate_(data, *choice.y) {
    // A few runs are told apart by dashes, which leaves the colours to the parameters.
    Factors coloured = choice.series;
    dashes_ = coloured.size() > 1 && data.run().levels.size() <= dash_limit &&
              std::erase(coloured, &data.run()) > 0;
    figure_.title = title_of(choice);
    estimate_.explain(choice, figure_);
    std::vector<RowSet> groups = group_by(coloured, rows_with(*choice.y));
    keep_best(groups, series_limit, *choice.y, "series", figure_);
    set_x_axis(levels_among(x_, merged(groups)));
    for (std::size_t colour = 0; colour < groups.size(); ++colour) {
      for (const RowSet& rows : group_by(choice.series, groups[colour])) {
        add_series(rows, colour, dashes_ ? data.run().codes[rows[0]] : 0);
      }
    }
    figure_.y = value_axis(choice.y->column, extent_, choice.log_y);
    if (was_thinned_) {
      figure_.notes.emplace_back("Of points too close to tell apart, the extremes are drawn.");
    }
  }

  [[nodiscard]] Figure figure() && { return std::move(figure_); }

private:
  void set_x_axis(const Values& levels) {
    is_numeric_ = x_.is_numeric();
    if (is_numeric_) {
      figure_.x = sweep_axis(x_.column, levels, choice_.log_x);
      return;
    }
    std::vector<std::string> labels;
    for (const Value& level : x_.levels) labels.push_back(to_text(level));
    figure_.x = named_axis(x_.column.name, labels, room_across(labels));
  }

  void add_series(const RowSet& rows, std::size_t colour, std::size_t dash) {
    const bool is_scatter = is_numeric_ && x_.column.role != Role::parameter;
    std::vector<RowSet> points = is_scatter ? std::vector<RowSet>{} : group_by({&x_}, rows);
    if (is_scatter) {
      for (const std::uint32_t row : rows) points.push_back({row});
    }
    std::vector<Mark> marks;
    for (const RowSet& point : points) {
      const double x =
          is_numeric_ ? place(figure_.x, *as_number(x_.at(point[0]))) : x_.codes[point[0]];
      const Plotted y = estimate_(point);
      marks.push_back({x, y.value, x, x, y.low, y.high});
      extent_.include(y.low);
      extent_.include(y.high);
    }
    std::ranges::sort(marks, {}, &Mark::x);
    if (marks.size() > mark_limit) {
      marks = thinned(marks);
      was_thinned_ = true;
    }
    figure_.layers.push_back({.shape = Shape::strokes, .colour = colour, .marks = marks});
    figure_.layers.push_back({is_scatter ? Shape::dots : Shape::line,
                              label_of(choice_.series, rows[0]), colour, dash, std::move(marks)});
  }

  const Choice& choice_;
  const Factor& x_;
  Estimator estimate_;
  Figure figure_;
  Extent extent_;
  bool dashes_ = false, is_numeric_ = false, was_thinned_ = false;
};

} // namespace

Figure lines_figure(const Dataset& data, const Choice& choice) {
  return LineBuilder(data, choice).figure();
}

} // namespace cuassay

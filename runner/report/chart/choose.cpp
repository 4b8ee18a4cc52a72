#include "report/chart/choose.hpp"

#include <algorithm>

namespace cuassay {

namespace {

constexpr std::size_t axis_levels = 3; // Fewer values than this make no trend.
constexpr std::size_t grouped_bar_limit = 6;
constexpr std::size_t label_factor_limit = 3;

Factors operator+(Factors left, const Factors& right) {
  for (const Factor* factor : right) {
    if (factor && !std::ranges::contains(left, factor)) left.push_back(factor);
  }
  return left;
}

Factors operator-(Factors left, const Factors& right) {
  std::erase_if(left, [&](const Factor* f) { return std::ranges::contains(right, f); });
  return left;
}

/// The shape of the measured rows, as opposed to that of the plan.
class SweepShape {
public:
  SweepShape(const Dataset& data, const Measured& y)
      : rows_(rows_with(y)), x_(data.factor(data.hints().x)),
        series_(data.factor(data.hints().series)) {
    base_ = {.y = &y, .log_x = data.hints().log_x, .log_y = data.hints().log_y};
    base_.folds_lanes = count({&data.lane()}) > series_limit;
    for (const Factor& factor : data.factors()) {
      if (count({&factor}) < 2) continue;
      if (factor.column.role == Role::parameter) varied_.push_back(&factor);
    }
    if (count({&data.lane()}) > 1) sources_.push_back(&data.lane());
    if (count({&data.run()}) > 1) sources_.push_back(&data.run());
    key_ = independent_parameters();
    const Factors hinted = Factors{} + Factors{x_, series_};
    const bool hints_name_lanes = std::ranges::any_of(hinted, [](const Factor* factor) {
      return factor->column.name == "host" || factor->column.name == "device";
    });
    const bool hints_cover_lanes =
        hints_name_lanes && count(hinted + Factors{&data.lane()}) == count(hinted);
    if (base_.folds_lanes || hints_cover_lanes) sources_ = sources_ - Factors{&data.lane()};
  }

  [[nodiscard]] bool has_contrast() const { return !key_.empty() || !sources_.empty(); }

  [[nodiscard]] ChartKind suited_kind() const {
    if (!axis()) return ChartKind::bars;
    if (!series_ && second_axis() && count({second_axis()}) >= axis_levels &&
        2 * count({axis(), second_axis()}) > count({axis()}) * count({second_axis()})) {
      return ChartKind::heatmap;
    }
    if (x_) return ChartKind::lines;
    const Factors others = key_ - Factors{axis()};
    const bool lines_are_long = 2 * count(key_) >= (2 * axis_levels - 1) * count(others);
    return lines_are_long ? ChartKind::lines : ChartKind::bars;
  }

  /// A chart of this kind, or of the nearest kind that the sweep allows.
  [[nodiscard]] Choice as(ChartKind kind) const {
    Choice choice = base_;
    if (kind == ChartKind::heatmap && (key_ + Factors{x_, series_}).size() >= 2) {
      const Factors axes = Factors{} + Factors{x_ ? x_ : axis(), series_ ? series_ : second_axis()};
      const Factors ordered = axes + key_ + Factors{x_, series_};
      choice.kind = kind;
      choice.x = Factors{ordered[0]};
      choice.series = Factors{ordered[1]};
      choice.panels = key_ + sources_ - choice.x - choice.series;
    } else if (kind == ChartKind::phases || kind == ChartKind::timeline) {
      choice = {.kind = kind, .y = base_.y, .x = naming(), .folds_lanes = base_.folds_lanes};
      choice.x = choice.x + sources_;
    } else if (const Factor* x = line_axis(); kind != ChartKind::bars && x) {
      const bool is_scatter = x->column.role != Role::parameter;
      choice.kind = ChartKind::lines;
      choice.x = Factors{x};
      choice.series = Factors{} + Factors{series_} + (is_scatter ? Factors{} : key_) + sources_;
      choice.series = choice.series - choice.x;
    } else {
      choice.series = bar_series();
      choice.x = Factors{} + Factors{x_} + naming() + sources_ - choice.series;
    }
    return choice;
  }

private:
  [[nodiscard]] std::size_t count(const Factors& factors) const {
    return factors.size() == 1 ? levels_among(*factors[0], rows_).size()
                               : group_by(factors, rows_).size();
  }

  /// Leaves out each parameter that the others determine, as after `zip` or `inherit`.
  [[nodiscard]] Factors independent_parameters() const {
    if ((varied_ + sources_).size() < 2) return varied_;
    Factors candidates = varied_ - Factors{x_, series_};
    std::ranges::reverse(candidates);
    std::ranges::stable_sort(candidates, std::greater{}, [](const Factor* factor) {
      return std::pair(factor->chosen, factor->is_numeric());
    });
    const std::size_t points = count(varied_ + sources_);
    Factors key = varied_;
    for (const Factor* candidate : candidates) {
      const Factors rest = key - Factors{candidate};
      if (count(rest + sources_) == points) key = rest;
    }
    return key;
  }

  /// The numeric one with the most values; of equals, the one that changes fastest.
  [[nodiscard]] const Factor* longest(const Factors& factors) const {
    const Factor* found = nullptr;
    for (const Factor* factor : factors) {
      if (factor->is_numeric() && (!found || count({factor}) >= count({found}))) found = factor;
    }
    return found;
  }

  [[nodiscard]] const Factor* axis() const {
    if (x_) return x_->is_numeric() ? x_ : nullptr;
    return longest(key_ - Factors{series_});
  }
  [[nodiscard]] const Factor* second_axis() const { return longest(key_ - Factors{axis()}); }

  /// Lines that were asked for may also run across choices.
  [[nodiscard]] const Factor* line_axis() const {
    if (x_) return x_;
    const Factors free = key_ - Factors{series_};
    return axis() || free.empty() ? axis() : free.back();
  }

  /// Parameters that follow from the others are still worth reading, while there is room.
  [[nodiscard]] Factors naming() const {
    return varied_.size() <= label_factor_limit ? varied_ : key_;
  }

  [[nodiscard]] Factors bar_series() const {
    if (series_) return Factors{series_} + sources_ - Factors{x_};
    if (!sources_.empty()) return key_.empty() ? Factors{} : sources_ - Factors{x_};
    if (key_.size() < 2) return {};
    Factors candidates = key_ - Factors{x_};
    std::ranges::stable_partition(candidates, &Factor::is_numeric);
    const Factors last{candidates.back()};
    const bool is_grid = count(key_) == count(key_ - last) * count(last);
    return is_grid && count(last) <= grouped_bar_limit ? last : Factors{};
  }

  RowSet rows_;
  const Factor *x_, *series_; // The hints, or null.
  Choice base_;
  Factors varied_, key_, sources_;
};

/// A rate shows what time hides where the amount of work changes along an axis.
const Measured* rate_of(const Dataset& data) {
  for (const char* name : {"speedup", "bandwidth", "flops"}) {
    if (const Measured* rate = data.outcome(name)) return rate;
  }
  return nullptr;
}

} // namespace

std::vector<Choice> choose_charts(const Dataset& data) {
  const Measured* time = data.outcome("time");
  if (!time) return {};
  const Measured* asked_y = data.outcome(data.hints().y);
  const SweepShape sweep(data, asked_y ? *asked_y : *time);

  std::vector<ChartKind> extras;
  if (!data.phases().empty()) extras.push_back(ChartKind::phases);
  if (!data.timelines().empty()) extras.push_back(ChartKind::timeline);

  std::vector<Choice> choices;
  auto asked = enum_named<ChartKind>(data.hints().kind);
  if (asked == ChartKind::phases || asked == ChartKind::timeline) {
    if (std::ranges::contains(extras, *asked)) return {sweep.as(*asked)};
    asked.reset();
  }
  if (asked || sweep.has_contrast()) {
    const Choice main = sweep.as(asked.value_or(sweep.suited_kind()));
    const bool phases_say_the_same =
        !asked && main.kind == ChartKind::bars && main.y == time && !data.phases().empty();
    if (!phases_say_the_same) choices.push_back(main);
    const Measured* rate = rate_of(data);
    if (rate && !asked_y && main.kind != ChartKind::bars) {
      choices.push_back(main);
      choices.back().y = rate;
      choices.back().log_y.reset();
    }
  }
  for (const ChartKind extra : extras) choices.push_back(sweep.as(extra));
  return choices;
}

} // namespace cuassay

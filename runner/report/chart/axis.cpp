#include "report/chart/axis.hpp"

#include "model/format.hpp"
#include "model/readable.hpp"

#include <algorithm>
#include <cmath>

namespace cuassay {

namespace {

constexpr double wide_ratio = 30;
constexpr double margin = 0.04;           // Of an axis, left empty at each end.
constexpr double characters_across = 64;  // Of tick labels along a horizontal axis.
constexpr std::size_t sweep_ticks = 32;   // With more values, round ticks read better.
constexpr double magnitude_limit = 1e150; // Keeps every difference and quotient finite.

/// The unit in which to write numbers of some magnitude, such as 1e-3 and "ms".
struct Scale {
  double size = 1;
  std::string unit;
};

Scale scale_for(double magnitude, const std::string& unit) {
  if (unit == "ratio") return {0.01, "%"};
  const auto pick = [&](double size, double step, std::initializer_list<const char*> prefixes) {
    const auto* prefix = prefixes.begin();
    for (; prefix + 1 != prefixes.end() && magnitude >= size * step * 0.999; ++prefix) size *= step;
    return Scale{size, *prefix + unit};
  };
  if (unit == "s") return pick(1e-9, 1000, {"n", "µ", "m", ""});
  if (unit == "B") return pick(1, 1024, {"", "Ki", "Mi", "Gi", "Ti"});
  if (unit == "B/s" || unit == "FLOP/s" || unit == "Hz") {
    return pick(1, 1000, {"", "k", "M", "G", "T", "P"});
  }
  return {1, unit};
}

std::string titled(const std::string& name, const std::string& unit) {
  return unit.empty() ? name : formatted("{} ({})", name, unit);
}

/// 1, 2 or 5 times a power of ten, giving at most about six intervals.
double round_step(double length) {
  const double least = length / 6;
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * power >= least) return multiple * power;
  }
  return 10 * power;
}

Axis linear_axis(const Column& column, Extent extent, Span span) {
  const bool is_flat = extent.high - extent.low <= 1e-6 * std::abs(extent.high);
  if (span == Span::from_zero || is_flat) extent.include(0);
  if (extent.high - extent.low < 1 / magnitude_limit) extent.high = extent.low + 1;
  const Scale scale = scale_for(std::max(-extent.low, extent.high), column.unit);
  double step = round_step((extent.high - extent.low) / scale.size);
  if (column.type == Type::integer && scale.size == 1) step = std::max(step, 1.0);

  Axis axis{titled(column.name, scale.unit), extent.low, extent.high};
  if (span == Span::from_zero) {
    const double spare = margin * (extent.high - extent.low);
    axis.from -= extent.low < 0 ? spare : 0;
    axis.to += spare;
  }
  const double size = step * scale.size;
  const auto first = static_cast<std::int64_t>(std::ceil(axis.from / size));
  for (auto i = first; static_cast<double>(i) * size <= axis.to; ++i) {
    const auto steps = static_cast<double>(i);
    axis.ticks.push_back({steps * size, formatted("{:.8g}", steps * step)});
  }
  return axis;
}

void widen(Axis& axis) {
  if (axis.log) {
    const double factor = std::pow(axis.to / axis.from, margin);
    axis.from /= factor;
    axis.to *= factor;
  } else {
    const double spare = margin * (axis.to - axis.from);
    axis.from -= spare;
    axis.to += spare;
  }
}

/// Each label carries its own unit, as one axis may run from microseconds to seconds.
Axis log_axis(const Column& column, Extent extent, Span span) {
  Axis axis{column.name, extent.low, extent.high, true};
  if (const double lacking = std::sqrt(4 * axis.from / axis.to); lacking > 1) {
    axis.from /= lacking;
    axis.to *= lacking;
  }
  if (span == Span::from_zero) widen(axis);
  const bool is_binary = column.unit == "B";
  const double base = is_binary ? 2 : 10;
  const double first = std::log(axis.from) / std::log(base);
  const double last = std::log(axis.to) / std::log(base);
  const int stride = static_cast<int>(std::ceil((last - first) / 8));
  const auto multiples = last - first > 3 || is_binary ? std::vector{1} : std::vector{1, 2, 5};
  for (int power = static_cast<int>(std::floor(first)); power <= last; ++power) {
    for (const int multiple : multiples) {
      const double at = multiple * std::pow(base, power);
      if (power % stride != 0 || at < axis.from || at > axis.to) continue;
      const Scale scale = scale_for(at, column.unit);
      const char* space = scale.unit.empty() || scale.unit == "%" ? "" : " ";
      axis.ticks.push_back({at, formatted("{:.6g}{}{}", at / scale.size, space, scale.unit)});
    }
  }
  return axis;
}

/// The widest gap between neighbours, as a share of the whole axis.
double widest_gap(const std::vector<double>& values, bool log) {
  const Axis axis{.from = values.front(), .to = values.back(), .log = log};
  double widest = 0;
  for (std::size_t i = 1; i < values.size(); ++i) {
    widest = std::max(widest, axis.share(values[i]) - axis.share(values[i - 1]));
  }
  return widest;
}

bool is_geometric(const std::vector<double>& positive) {
  return positive.size() >= 3 && positive.back() >= 4 * positive.front() &&
         widest_gap(positive, true) < widest_gap(positive, false);
}

} // namespace

double Axis::share(double position) const {
  return log ? std::log(position / from) / std::log(to / from) : (position - from) / (to - from);
}

void Extent::include(double value) {
  if (std::isnan(value)) return;
  low = std::min(low, std::clamp(value, -magnitude_limit, magnitude_limit));
  high = std::max(high, std::clamp(value, -magnitude_limit, magnitude_limit));
}

bool Extent::is_wide() const { return low > 0 && high >= wide_ratio * low; }

std::string typeset(const Value& value, std::string_view unit) {
  std::string text = readable(value, unit);
  return unit == "s" && text.ends_with(" us") ? text.replace(text.size() - 2, 1, "µ") : text;
}

Axis value_axis(const Column& column, Extent extent, std::optional<bool> log, Span span) {
  if (extent.low > extent.high) extent.include(0);
  return extent.low > 1 / magnitude_limit && log.value_or(extent.is_wide())
             ? log_axis(column, extent, span)
             : linear_axis(column, extent, span);
}

Axis sweep_axis(const Column& column, const Values& levels, std::optional<bool> log) {
  Extent extent;
  std::vector<double> positive;
  for (const Value& level : levels) {
    extent.include(*as_number(level));
    if (*as_number(level) > 0) positive.push_back(*as_number(level));
  }
  const bool is_log = extent.low >= 0 && !positive.empty() && log.value_or(is_geometric(positive));
  const bool has_zero = is_log && extent.low == 0;
  if (has_zero) {
    const double typical_step = std::pow(positive.back() / positive.front(), 1.0 / 6);
    extent.low = positive.front() / std::max(2.0, typical_step);
  }

  Axis axis = value_axis(column, extent, is_log, Span::tight);
  if (has_zero && axis.log) {
    std::erase_if(axis.ticks, [&](const Tick& tick) { return tick.at < positive.front(); });
    axis.ticks.insert(axis.ticks.begin(), {extent.low, "0"});
  }
  widen(axis);
  if (levels.size() > sweep_ticks || column.role != Role::parameter) return axis;

  std::vector<Tick> ticks;
  for (const Value& level : levels) {
    Tick tick{place(axis, *as_number(level)), as_typed(level, column.unit)};
    if (!ticks.empty()) {
      const auto needed = static_cast<double>(tick.label.size() + ticks.back().label.size()) / 2;
      const double gap = axis.share(tick.at) - axis.share(ticks.back().at);
      if (gap * characters_across < needed + 0.5) continue;
    }
    ticks.push_back(std::move(tick));
  }
  axis.title = column.name;
  axis.ticks = std::move(ticks);
  return axis;
}

double place(const Axis& sweep, double value) {
  return sweep.log && value == 0 ? sweep.ticks.front().at : value;
}

Axis named_axis(std::string title, const std::vector<std::string>& labels, std::size_t room) {
  Axis axis{std::move(title), -0.5, static_cast<double>(labels.size()) - 0.5};
  axis.grid = false;
  const std::size_t stride = (labels.size() + room - 1) / room;
  for (std::size_t i = 0; i < labels.size(); i += stride) {
    axis.ticks.push_back({static_cast<double>(i), labels[i]});
  }
  return axis;
}

std::size_t room_across(const std::vector<std::string>& labels) {
  std::size_t longest = 0;
  for (const std::string& label : labels) longest = std::max(longest, label.size());
  return std::max<std::size_t>(static_cast<std::size_t>(characters_across) / (longest + 1), 2);
}

} // namespace cuassay

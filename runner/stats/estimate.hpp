#pragma once

#include "model/value.hpp"

#include <span>

namespace cuassay {

struct Interval {
  double low = 0, high = 0;

  [[nodiscard]] double half_width() const { return (high - low) / 2; }
  [[nodiscard]] bool contains(double value) const { return low <= value && value <= high; }
};

/// A median and its 95% interval.
struct Estimate {
  double median = 0;
  std::optional<Interval> interval;
};

/// Every function here needs at least one value.
double median(std::span<const double> samples);

/// For reals, as above. Of other values the lower middle one, so that a count stays whole.
Value median(Values values);

/// The interval runs from the sample of this rank to the one as far from the top, counted from 1.
/// It is 0 below six samples, where even the extremes cover less than 95%.
std::size_t interval_rank(std::size_t samples);

/// With the distribution-free interval, widened on each side by the timer's tick.
Estimate estimate_median(std::span<const double> samples, double tick);

/// The median's interval, or with three to five samples their range: a slow point reaches
/// `max_time` before it has an interval, and must not escape a comparison.
std::optional<Interval> bounds_of_median(std::span<const double> samples);

std::vector<double> pair_ratios(std::span<const double> baseline,
                                std::span<const double> candidate);

/// Of baseline over candidate, pair by pair, so that drift cancels. The earlier and the later half
/// may have had different places in memory, which more samples do not average out. So the interval
/// runs from one half's median to the other's, and on by the error of sampling.
Estimate estimate_speedup(std::span<const double> baseline, std::span<const double> candidate,
                          double tick);

/// One estimate from those of separate processes. With several, the interval comes from the spread
/// of their medians, widened by `tick`.
Estimate combine_repeats(std::span<const Estimate> repeats, double tick);

} // namespace cuassay

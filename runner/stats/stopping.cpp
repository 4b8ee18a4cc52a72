#include "stats/stopping.hpp"

#include "stats/estimate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cuassay {

namespace {

constexpr std::size_t fewest_samples = 3;

/// Eight looks for each doubling. That bounds the cost of sorting, and the chances of stopping on
/// an interval that is narrow by luck.
bool is_time_to_look(std::size_t count) {
  return count % std::max(std::bit_floor(count) / 8, std::size_t{1}) == 0;
}

} // namespace

bool has_converged(std::span<const double> samples, double precision, double tick) {
  const Estimate estimate = estimate_median(samples, 0);
  if (!estimate.interval) return false;
  // A difference of one tick must pass, however it was rounded.
  const double allowed = std::max(precision * estimate.median, tick * 1.01);
  const std::size_t half = samples.size() / 2;
  return estimate.interval->half_width() <= allowed &&
         std::abs(median(samples.first(half)) - median(samples.last(half))) <= allowed;
}

Progress assess(std::span<const double> samples, std::span<const double> baseline, double elapsed,
                const Measure& measure, double tick) {
  const std::size_t count = samples.size();
  const bool spent =
      count >= measure.max_samples || (count >= fewest_samples && elapsed >= measure.max_time);
  const bool look = spent || count == measure.min_samples || is_time_to_look(count);
  if (look && count >= measure.min_samples && has_converged(samples, measure.precision, tick) &&
      (baseline.empty() || has_converged(baseline, measure.precision, tick))) {
    return Progress::converged;
  }
  return spent ? Progress::out_of_budget : Progress::sampling;
}

} // namespace cuassay

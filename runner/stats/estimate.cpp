#include "stats/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cuassay {

namespace {

Interval widened(Interval interval, double by) { return {interval.low - by, interval.high + by}; }

/// Student's t, for two to five values: too few for an interval that assumes nothing.
double student_half_width(std::span<const double> values) {
  constexpr std::array quantiles{12.706, 4.303, 3.182, 2.776};
  const auto count = static_cast<double>(values.size());
  const double mean = std::reduce(values.begin(), values.end()) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return quantiles.at(values.size() - 2) * std::sqrt(squares / (count - 1) / count);
}

} // namespace

double median(std::span<const double> samples) { return estimate_median(samples, 0).median; }

Value median(Values values) {
  std::ranges::sort(values);
  const Value& lower = values[(values.size() - 1) / 2];
  const Value& upper = values[values.size() / 2];
  if (type_of(lower) != Type::real || type_of(upper) != Type::real) return lower;
  return std::midpoint(std::get<double>(lower), std::get<double>(upper));
}

std::size_t interval_rank(std::size_t samples) {
  // The normal approximation to the binomial, rounded outwards.
  const auto count = static_cast<double>(samples);
  return static_cast<std::size_t>(std::max((count + 1) / 2 - 0.98 * std::sqrt(count), 0.0));
}

Estimate estimate_median(std::span<const double> samples, double tick) {
  std::vector<double> sorted(samples.begin(), samples.end());
  std::ranges::sort(sorted);
  const std::size_t count = sorted.size();
  Estimate estimate{std::midpoint(sorted[(count - 1) / 2], sorted[count / 2])};
  if (const std::size_t rank = interval_rank(count); rank > 0) {
    estimate.interval = widened({sorted[rank - 1], sorted[count - rank]}, tick);
  }
  return estimate;
}

std::optional<Interval> bounds_of_median(std::span<const double> samples) {
  constexpr std::size_t fewest = 3;
  if (samples.size() < fewest) return {};
  if (const auto interval = estimate_median(samples, 0).interval) return interval;
  const auto [low, high] = std::ranges::minmax(samples);
  return Interval{low, high};
}

std::vector<double> pair_ratios(std::span<const double> baseline,
                                std::span<const double> candidate) {
  std::vector<double> ratios(baseline.size());
  std::ranges::transform(baseline, candidate, ratios.begin(), std::divides{});
  return ratios;
}

Estimate estimate_speedup(std::span<const double> baseline, std::span<const double> candidate,
                          double tick) {
  std::vector<double> ratios = pair_ratios(baseline, candidate);
  Estimate speedup{median(ratios)};
  if (ratios.size() == 1) return speedup;

  const auto scale_to_one = [](std::span<double> half) {
    const double centre = median(half);
    for (double& ratio : half) ratio /= centre;
    return centre;
  };
  const std::size_t split = (ratios.size() + 1) / 2;
  const double earlier = scale_to_one(std::span(ratios).first(split));
  const double later = scale_to_one(std::span(ratios).subspan(split));
  if (const auto scatter = estimate_median(ratios, tick / median(candidate)).interval) {
    speedup.interval = {std::min(earlier, later) * scatter->low,
                        std::max(earlier, later) * scatter->high};
  }
  return speedup;
}

Estimate combine_repeats(std::span<const Estimate> repeats, double tick) {
  if (repeats.size() == 1) return repeats.front();
  std::vector<double> medians(repeats.size());
  std::ranges::transform(repeats, medians.begin(), &Estimate::median);
  Estimate combined = estimate_median(medians, tick);
  if (!combined.interval) {
    combined.interval =
        widened({combined.median, combined.median}, student_half_width(medians) + tick);
  }
  return combined;
}

} // namespace cuassay

#include "stats/estimate.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <random>

using namespace cuassay;
using Samples = std::vector<double>;

namespace {

/// The exact chance that the interval of this rank misses the median.
double miss_chance(std::size_t count, std::size_t rank) {
  const auto n = static_cast<double>(count);
  double tail = 0;
  for (std::size_t below = 0; below < rank; ++below) {
    const auto k = static_cast<double>(below);
    tail += std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) -
                     n * std::log(2));
  }
  return 2 * tail;
}

} // namespace

TEST_CASE("the interval covers 95% at every count, and is at most one rank too wide") {
  for (std::size_t count = 6; count <= 1000; ++count) {
    CAPTURE(count);
    REQUIRE(interval_rank(count) >= 1);
    CHECK(miss_chance(count, interval_rank(count)) <= 0.05);
    CHECK(miss_chance(count, interval_rank(count) + 2) > 0.05);
  }
}

TEST_CASE("below six samples there is a median and no interval") {
  const Estimate estimate = estimate_median(Samples{5, 1, 4, 2, 100}, 0);
  CHECK(estimate.median == 4);
  CHECK_FALSE(estimate.interval);
}

TEST_CASE("the interval of repeats may cross zero, whatever their signs") {
  const Estimate estimate = combine_repeats(std::vector<Estimate>{{-5}, {1}, {7}}, 0);
  CHECK(estimate.interval->low == doctest::Approx(-13.906).epsilon(1e-3));
  CHECK(combine_repeats(std::vector<Estimate>{{0.1}, {1}, {7}}, 0).interval->low < -8);
}

TEST_CASE("the tick widens the interval on both sides") {
  const Estimate estimate = estimate_median(Samples{6, 1, 5, 2, 4, 3}, 1.5);
  CHECK(estimate.median == 3.5);
  CHECK(estimate.interval->low == -0.5);
  CHECK(estimate.interval->high == 7.5);
}

TEST_CASE("the median of counts stays a count") {
  CHECK(median(Values{std::int64_t{4}, std::int64_t{1}}) == Value(std::int64_t{1}));
  CHECK(median(Values{4.0, 1.0}) == Value(2.5));
}

TEST_CASE("a speedup is taken pair by pair, so drift cancels") {
  const Estimate speedup =
      estimate_speedup(Samples{2, 4, 8, 16, 32, 64}, Samples{1, 2, 4, 8, 16, 32}, 0);
  CHECK(speedup.median == 2);
  CHECK(speedup.interval->half_width() == 0);
}

TEST_CASE(
    "a speedup's interval spans two placements that differ by less than the samples scatter") {
  std::mt19937_64 random(1);
  std::normal_distribution<double> scatter(1, 0.01);
  const auto coverage = [&](std::size_t pairs, double earlier, double later) {
    int covered = 0;
    for (int trial = 0; trial < 1000; ++trial) {
      Samples baseline(pairs);
      for (std::size_t i = 0; i < pairs; ++i) {
        baseline[i] = scatter(random) * (2 * i < pairs ? earlier : later);
      }
      const Estimate speedup = estimate_speedup(baseline, Samples(pairs, 1), 0);
      REQUIRE(speedup.interval->contains(speedup.median));
      covered += speedup.interval->contains(earlier) ? 1 : 0;
    }
    return covered;
  };
  // The worst case: one placement alone is unbiased. It has half the samples, so 92% is expected.
  CHECK(coverage(1000, 2, 2.008) >= 890);
  CHECK(coverage(999, 2.008, 2) >= 890);
  for (const std::size_t pairs : {6, 7, 12, 100}) {
    CAPTURE(pairs);
    CHECK(coverage(pairs, 2, 2) >= 940);
  }
}

TEST_CASE("a speedup's interval counts the gap between two placements once") {
  const Estimate speedup = estimate_speedup(Samples{2, 2, 2, 2, 3, 3, 3}, Samples(7, 1), 0);
  CHECK(speedup.interval->low == 2);
  CHECK(speedup.interval->high == 3);
  CHECK_FALSE(estimate_speedup(Samples{2}, Samples{1}, 0).interval);
}

TEST_CASE("the interval of repeats covers the variation between processes") {
  std::mt19937_64 random(1);
  std::normal_distribution<double> process_median(100, 2);
  for (const std::size_t repeats : {2, 3, 5, 8}) {
    int covered = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      std::vector<Estimate> estimates(repeats);
      for (Estimate& estimate : estimates) estimate.median = process_median(random);
      covered += combine_repeats(estimates, 0).interval->contains(100) ? 1 : 0;
    }
    CAPTURE(repeats);
    CHECK(covered >= 1800);
  }
}

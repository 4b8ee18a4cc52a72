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

TEST_CASE("the tick widens the interval on both sides, but not below zero") {
  const Estimate estimate = estimate_median(Samples{6, 1, 5, 2, 4, 3}, 1.5);
  CHECK(estimate.median == 3.5);
  CHECK(estimate.interval->low == 0);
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

// Seeded simulations of the stopping rule. Every source's true median is 1.
#include "stats/stopping.hpp"

#include "stats/estimate.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <random>

using namespace cuassay;

namespace {

constexpr int trials = 1000;

struct Noise {
  std::mt19937_64 random{2027};
  std::normal_distribution<double> gaussian;

  double normal() { return gaussian(random); }
  bool chance(double probability) { return std::bernoulli_distribution(probability)(random); }
};

struct Tally {
  double converged = 0, covered = 0, within_1_percent = 0, samples = 0;
};

/// `draw(noise, index)` gives a trial's sample. All but `converged` are over converged trials.
template <class Draw>
Tally simulate(const char* name, Draw draw) {
  Noise noise;
  Tally sum;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<double> samples;
    Progress progress = Progress::sampling;
    while (progress == Progress::sampling) {
      samples.push_back(draw(noise, samples.size()));
      progress = assess(samples, {}, 0, Measure{}, 0);
    }
    if (progress != Progress::converged) continue;
    const Estimate estimate = estimate_median(samples, 0);
    sum.converged += 1;
    sum.covered += estimate.interval->contains(1) ? 1 : 0;
    sum.within_1_percent += std::abs(estimate.median - 1) <= 0.01 ? 1 : 0;
    sum.samples += static_cast<double>(samples.size());
  }
  const Tally tally{sum.converged / trials, sum.covered / sum.converged,
                    sum.within_1_percent / sum.converged, sum.samples / sum.converged};
  MESSAGE(std::string(name), ": converged ", tally.converged, ", covered ", tally.covered,
          ", within 1% ", tally.within_1_percent, ", samples ", tally.samples);
  return tally;
}

void check_independent(const Tally& tally) {
  CHECK(tally.converged >= 0.95);
  CHECK(tally.covered >= 0.9);
  CHECK(tally.within_1_percent >= 0.97);
}

} // namespace

TEST_CASE("converged intervals cover the median of independent samples") {
  check_independent(simulate("normal 0.2%", [](Noise& n, auto) { return 1 + 0.002 * n.normal(); }));
  check_independent(simulate("normal 2%", [](Noise& n, auto) { return 1 + 0.02 * n.normal(); }));
  check_independent(
      simulate("skewed", [](Noise& n, auto) { return 0.98 + 0.02 * std::exp(n.normal()); }));
  // A fifth are 20% slower, so the median is the fast mode's quantile 0.625: 0.3186 deviations up.
  check_independent(simulate("two modes", [](Noise& n, auto) {
    return 1 + 0.01 * (n.normal() - 0.3186) + (n.chance(0.2) ? 0.2 : 0);
  }));
}

TEST_CASE("autocorrelated samples get too narrow an interval, around a median that is close") {
  double state = 0;
  const Tally tally = simulate("autocorrelated", [&](Noise& n, std::size_t index) {
    state = index == 0 ? n.normal() : 0.9 * state + std::sqrt(1 - 0.81) * n.normal();
    return 1 + 0.01 * state;
  });
  CHECK(tally.covered == doctest::Approx(0.34).epsilon(0.05)); // As the manual states.
  CHECK(tally.within_1_percent >= 0.75);
}

TEST_CASE("a warm-up drift is sampled past") {
  const Tally tally = simulate("drifting", [](Noise& n, std::size_t index) {
    return 1 + 0.05 * std::exp(-static_cast<double>(index) / 10) + 0.002 * n.normal();
  });
  CHECK(tally.converged >= 0.95);
  CHECK(tally.within_1_percent >= 0.95);
  CHECK(tally.covered < 0.1); // The first samples still pull the median, as the manual states.
}

TEST_CASE("a narrow interval does not converge while the halves disagree") {
  CHECK(has_converged(std::vector{1.0, 1.008, 1.0, 1.004, 1.004, 1.0, 1.008, 1.004}, 0.005, 0));
  CHECK_FALSE(has_converged(std::vector{1.0, 1.0, 1.0, 1.0, 1.008, 1.008, 1.008, 1.008}, 0.005, 0));
}

TEST_CASE("the budget ends sampling, but not before three samples") {
  const Measure measure;
  CHECK(assess(std::vector(2, 1.0), {}, 99, measure, 0) == Progress::sampling);
  CHECK(assess(std::vector(3, 1.0), {}, 99, measure, 0) == Progress::out_of_budget);
  CHECK(assess(std::vector(9, 1.0), {}, 0, measure, 0) == Progress::sampling);
  CHECK(assess(std::vector(10, 1.0), {}, 0, measure, 0) == Progress::converged);
}

TEST_CASE("a pair goes on until the baseline has converged too") {
  const std::vector<double> scattered{1, 2, 3, 4, 5, 1, 2, 3, 4, 5};
  CHECK(assess(std::vector(10, 1.0), scattered, 0, Measure{}, 0) == Progress::sampling);
}

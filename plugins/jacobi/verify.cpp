#include "jacobi/verify.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace jacobi {

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// What exact arithmetic gives after some number of iterations.
struct Reference {
  std::vector<double> x;
  double step;
  double least_earlier_step;
  double memory; ///< For how many iterations a rounding error stays in the vector.
};

/// Every element of iterate k is 1 - (-ratio)^k.
Reference uniform_reference(std::size_t size, std::int64_t iterations) {
  const auto n = static_cast<double>(size);
  const auto k = static_cast<double>(iterations);
  const double ratio = (n - 1) / (n + 1);
  const auto step = [&](double at) { return n * (1 + ratio) * std::pow(ratio, at - 1); };
  return {std::vector(size, 1 - std::pow(-ratio, k)), step(k),
          iterations > 1 ? step(k - 1) : infinity, std::min(k, n)};
}

Reference random_reference(const System& system, std::int64_t iterations) {
  constexpr std::int64_t settled = 400; // random_contraction^400 is far below a double's precision.
  Reference reference{std::vector<double>(system.rhs.size()), infinity, infinity,
                      1 / (1 - random_contraction)};
  for (std::int64_t k = 0; k < std::min(iterations, settled); ++k) {
    const std::vector<double> product = multiply(system.generators, reference.x);
    reference.least_earlier_step = std::min(reference.least_earlier_step, reference.step);
    reference.step = 0;
    for (std::size_t i = 0; i < product.size(); ++i) {
      const double dx = (system.rhs[i] - product[i]) / system.generators[i].diagonal;
      reference.x[i] += dx;
      reference.step += std::abs(dx);
    }
  }
  return reference;
}

/// What one iteration's rounding may add to an element, in any sensible order of summation.
double rounding_per_iteration(std::size_t n) {
  return 16 * (std::sqrt(static_cast<double>(n)) + 4) * std::numeric_limits<double>::epsilon();
}

} // namespace

void verify_solution(cuassay::Check& check, const Problem& problem, const Solution& solution) {
  const auto& [recipe, stop, stream] = problem;
  const auto [iterations, step] = solution.progress;
  check.that(iterations >= 1 && iterations <= stop.max_iterations, "iterations is ", iterations,
             ", expected 1 to ", stop.max_iterations);
  check.that(solution.x.size() == recipe.n, "x has ", solution.x.size(), " elements");

  const Reference reference = recipe.kind == Kind::uniform
                                  ? uniform_reference(recipe.n, iterations)
                                  : random_reference(*system_of(recipe), iterations);
  const double rounding = rounding_per_iteration(recipe.n) * reference.memory;
  check.near(solution.x, [&](std::size_t i) { return reference.x[i]; }, {0, rounding}, "x");

  const double slack = 2 * rounding * static_cast<double>(recipe.n);
  check.that(std::abs(step - reference.step) <= slack, "residual is ", step, ", expected ",
             reference.step);
  check.that(step <= stop.tolerance || iterations == stop.max_iterations,
             "stopped early: the residual is still ", step, " after ", iterations, " iterations");
  check.that(reference.least_earlier_step > stop.tolerance - slack,
             "stopped late: the residual was ", reference.least_earlier_step, " before iteration ",
             iterations);
}

} // namespace jacobi

#include "jacobi/experiment.hpp"

#include <cmath>
#include <utility>

#include "jacobi/methods.hpp"
#include "jacobi/verify.hpp"

namespace jacobi {

namespace {

struct NamedKind {
  std::string_view name;
  Kind kind;
};

constexpr std::array kinds{NamedKind{"uniform", Kind::uniform}, NamedKind{"random", Kind::random}};

double distance(const std::vector<double>& a, const std::vector<double>& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += std::abs(a[i] - b[i]);
  return sum;
}

} // namespace

Problem problem_of(const cuassay::Setup& setup) {
  return {{setup.choice("system", kinds).kind, setup.count("n"), setup.seed()},
          {setup.real("tolerance"), setup.integer("max_iterations")},
          setup.stream()};
}

void Experiment::describe(cuassay::Description& d) {
  d.summary("Solve a dense linear system by Jacobi iteration, with streams, graphs or one kernel");
  d.needs(cuassay::Needs::gpu);
  d.timing(cuassay::Timing::wall); // Half of the methods block, and all must be comparable.

  d.choice("method", "What drives the iterations", methods).default_value("persistent");
  d.count("n", "Unknowns; the matrix is n x n").default_value(512).min(1);
  d.choice("system", "n + 1 on the diagonal and 1 elsewhere, or seeded and diagonally dominant",
           kinds)
      .default_value("uniform");
  d.real("tolerance", "Stop once an iteration's sum of |dx| is at most this")
      .default_value(0.01)
      .min(0.0);
  d.count("max_iterations", "Stop after this many, solved or not").default_value(1'000'000).min(1);

  d.metric("iterations", "Iterations done").integer();
  d.metric("solved", "Whether the tolerance was reached").boolean();
  d.metric("residual", "Sum of |dx| in the last iteration").lower_is_better();
  d.metric("solution_error", "Sum of |x - exact solution|").lower_is_better();
  d.metric("iteration_time", "Time over iterations").unit("s").lower_is_better();
}

cuassay::Needs Experiment::needs(const cuassay::Parameters& parameters) {
  return parameters.choice("method", methods).needs;
}

Experiment::Experiment(cuassay::Setup& setup)
    : problem_(problem_of(setup)), solver_(setup.choice("method", methods).make(problem_)) {}

Experiment::Experiment(const Problem& problem, std::unique_ptr<Solver> solver)
    : problem_(problem), solver_(std::move(solver)) {}

void Experiment::verify(cuassay::Check& check) {
  verify_solution(check, problem_, solver_->solution());
}

void Experiment::report(cuassay::Report& report) {
  const auto [x, progress] = solver_->solution();
  const auto iterations = static_cast<double>(progress.iterations);
  const auto entries = static_cast<double>(x.size() * x.size());
  report.metric("iterations", progress.iterations);
  report.metric("solved", progress.step <= problem_.stop.tolerance);
  report.metric("residual", progress.step);
  report.metric("solution_error", distance(x, system_of(problem_.recipe)->solution));
  report.metric("iteration_time", report.time() / iterations);
  report.bytes(iterations * entries * sizeof(float));
  report.operations(iterations * entries * 2);
}

} // namespace jacobi

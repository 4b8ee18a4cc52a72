#pragma once

#include <cuassay/check.hpp>
#include <cuassay/context.hpp>
#include <memory>

#include "jacobi/solver.hpp"

namespace jacobi {

class Experiment {
public:
  static void describe(cuassay::Description& d);
  static cuassay::Needs needs(const cuassay::Parameters& parameters);

  explicit Experiment(cuassay::Setup& setup);
  /// With a solver that is not in the table of methods.
  Experiment(const Problem& problem, std::unique_ptr<Solver> solver);

  void reset(cuassay::Run& /*run*/) { solver_->reset(); }
  void run(cuassay::Run& /*run*/) { solver_->solve(); }
  void verify(cuassay::Check& check);
  void report(cuassay::Report& report);

private:
  Problem problem_;
  std::unique_ptr<Solver> solver_;
};

Problem problem_of(const cuassay::Setup& setup);

} // namespace jacobi

#pragma once

#include "jacobi/gpu/gpu_solver.hpp"

namespace jacobi {

inline constexpr unsigned sweep_threads = 256;

/// The vectors that one iteration reads and writes.
struct Step {
  const double* from;
  double* to;
};

CUASSAY_HOST_DEVICE inline Step step_after(const DeviceProblem& problem, std::int64_t iterations) {
  return {problem.iterate(iterations), problem.iterate(iterations + 1)};
}

} // namespace jacobi

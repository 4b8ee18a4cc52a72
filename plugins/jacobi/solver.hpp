#pragma once

#include <cstdint>
#include <cuassay/portable.hpp>
#include <memory>
#include <vector>

#include "jacobi/system.hpp"

struct CUstream_st;

namespace jacobi {

struct Progress {
  std::int64_t iterations;
  double step; ///< The sum of |dx| in the last iteration.
};

/// The convergence test, which every method makes for every iteration.
struct Stop {
  double tolerance;
  std::int64_t max_iterations;

  /// NaN also stops the solve, so that a fault shows as a wrong answer and not as a time-out.
  [[nodiscard]] CUASSAY_HOST_DEVICE bool reached(const Progress& progress) const {
    const bool settled = !(progress.step > tolerance);
    const bool exhausted = progress.iterations >= max_iterations;
    return (settled && progress.iterations > 0) || exhausted;
  }
};

struct Problem {
  Recipe recipe;
  Stop stop;
  CUstream_st* stream; ///< Null without a GPU.
};

/// One unknown's part of the system, beside its row of the matrix.
struct Equation {
  double rhs;
  double inverse_diagonal;

  /// The next value of the unknown, given the product of its whole row with the current vector.
  [[nodiscard]] CUASSAY_HOST_DEVICE double relax(double x, double row_product) const {
    return x + (rhs - row_product) * inverse_diagonal;
  }
};

inline std::vector<Equation> equations_of(const System& system) {
  std::vector<Equation> equations(system.rhs.size());
  for (std::size_t i = 0; i < equations.size(); ++i) {
    equations[i] = {system.rhs[i], 1.0 / system.generators[i].diagonal};
  }
  return equations;
}

struct Solution {
  std::vector<double> x;
  Progress progress;
};

class Solver {
public:
  virtual ~Solver() = default;

  /// Starts again from x = 0.
  virtual void reset() = 0;
  /// May return with work still on the problem's stream.
  virtual void solve() = 0;
  [[nodiscard]] virtual Solution solution() const = 0;
};

using MakeSolver = std::unique_ptr<Solver>(const Problem&);

} // namespace jacobi

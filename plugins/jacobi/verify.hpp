#pragma once

#include <cuassay/check.hpp>

#include "jacobi/solver.hpp"

namespace jacobi {

/// Checks that the vector is the iterate that it is said to be, and that the solve had to stop at
/// just that iteration. It shares no arithmetic with the solvers, and costs O(n).
void verify_solution(cuassay::Check& check, const Problem& problem, const Solution& solution);

} // namespace jacobi

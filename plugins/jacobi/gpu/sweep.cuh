// An iteration that reads the whole matrix from memory, for blocks of `sweep_threads`.
#pragma once

#include "jacobi/gpu/step.hpp"
#include "jacobi/gpu/tile.cuh"

namespace jacobi {

inline constexpr unsigned sweep_warps = sweep_threads / warp_size;

/// Alternate iterations run backwards, and so begin with the rows that L2 still holds.
__device__ inline unsigned group_in_turn(const DeviceProblem& problem, const Step& step,
                                         unsigned turn) {
  return step.from < step.to ? turn : problem.groups() - 1 - turn;
}

/// Updates one group's unknowns, and has thread 0 store their part of the step. The block must
/// synchronise between two calls.
__device__ inline void relax_group(const DeviceProblem& problem, const Step& step, unsigned group,
                                   double* group_steps) {
  __shared__ double parts[sweep_warps][group_rows];
  BandProduct upper;
  BandProduct lower;
  for (unsigned strip = warp_index(); strip < problem.strips(); strip += sweep_warps) {
    const Tile upper_tile = load_tile(problem, 2 * group, strip);
    const Tile lower_tile = load_tile(problem, 2 * group + 1, strip);
    const auto* x = reinterpret_cast<const double2*>(step.from) +
                    (strip * strip_columns / 2 + lane_index() * 2);
    const Columns columns{x[0], x[1]};
    upper.add(upper_tile, columns);
    lower.add(lower_tile, columns);
  }

  // Loaded before the barrier, which hides their latency.
  const unsigned row = group * group_rows + threadIdx.x;
  const bool owns_row = threadIdx.x < group_rows && row < problem.n;
  const Equation equation = owns_row ? problem.equations[row] : Equation{};
  const double x = owns_row ? step.from[row] : 0;

  const double upper_total = upper.total();
  const double lower_total = lower.total();
  if (BandProduct::leads_row()) {
    parts[warp_index()][BandProduct::row()] = upper_total;
    parts[warp_index()][band_rows + BandProduct::row()] = lower_total;
  }
  __syncthreads();
  if (warp_index() != 0) return;

  double next = 0;
  if (owns_row) {
    next = equation.relax(x, tree_sum<sweep_warps, group_rows>(&parts[0][threadIdx.x]));
    step.to[row] = next;
  }
  const double moved = warp_sum<group_rows>(fabs(next - x));
  if (threadIdx.x == 0) group_steps[group] = moved;
}

/// Every thread gets the sum of what all groups stored.
__device__ inline double total_step(const DeviceProblem& problem, const double* group_steps) {
  __shared__ double parts[sweep_warps];
  double sum = 0;
#pragma unroll 4
  for (unsigned group = threadIdx.x; group < problem.groups(); group += sweep_threads) {
    sum += group_steps[group];
  }
  sum = warp_sum(sum);
  if (lane_index() == 0) parts[warp_index()] = sum;
  __syncthreads();
  return tree_sum<sweep_warps>(parts);
}

/// One iteration, by a grid with a block for each group. The last block to finish records the
/// progress, and the one thread that does so gets true.
__device__ inline bool iterate_once(const DeviceProblem& problem, const Step& step) {
  relax_group(problem, step, group_in_turn(problem, step, blockIdx.x), problem.group_steps);
  bool last = false;
  if (threadIdx.x == 0) {
    __threadfence();
    last = atomicInc(problem.finished_groups, gridDim.x - 1) == gridDim.x - 1;
    if (last) __threadfence();
  }
  if (__syncthreads_or(last) == 0) return false;
  const std::int64_t iterations = last ? problem.progress->iterations + 1 : 0;
  const double total = total_step(problem, problem.group_steps);
  if (last) *problem.progress = {iterations, total};
  return last;
}

} // namespace jacobi

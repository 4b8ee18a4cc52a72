// For any n: reads the matrix from memory in every iteration, with a grid barrier between them.
#include <cooperative_groups.h>

#include <algorithm>
#include <cuassay/cuda/cooperative.hpp>

#include "jacobi/gpu/sweep.cuh"
#include "jacobi/methods.hpp"

namespace jacobi {

namespace {

/// Gives a block that has finished a group its next turn. SMs differ in their share of bandwidth,
/// so equal shares of the rows would leave some idle.
__device__ unsigned next_turn(const DeviceProblem& problem) {
  __shared__ unsigned turn;
  if (threadIdx.x == 0) turn = gridDim.x + atomicInc(problem.finished_groups, problem.groups() - 1);
  __syncthreads();
  return turn;
}

__global__ void __launch_bounds__(sweep_threads, 4) solve_streaming(DeviceProblem problem) {
  const auto grid = cooperative_groups::this_grid();
  Progress progress{};
  while (!problem.stop.reached(progress)) {
    const Step step = step_after(problem, progress.iterations);
    double* group_steps = problem.group_steps + (progress.iterations & 1) * problem.groups();
    for (unsigned turn = blockIdx.x; turn < problem.groups(); turn = next_turn(problem)) {
      relax_group(problem, step, group_in_turn(problem, step, turn), group_steps);
    }
    grid.sync();
    progress = {progress.iterations + 1, total_step(problem, group_steps)};
  }
  if (grid.thread_rank() == 0) *problem.progress = progress;
}

unsigned blocks_for(unsigned groups) {
  cuassay::require_cooperative_launch();
  return std::min(groups, cuassay::resident_blocks(solve_streaming, sweep_threads));
}

class Streaming : public GpuSolver {
public:
  using GpuSolver::GpuSolver;

  void solve() override {
    cuassay::launch_cooperative(solve_streaming, blocks_, sweep_threads, 0, stream(), device());
  }

private:
  unsigned blocks_ = blocks_for(device().groups());
};

} // namespace

std::unique_ptr<Solver> make_persistent_streaming(const Problem& problem) {
  return std::make_unique<Streaming>(problem);
}

} // namespace jacobi

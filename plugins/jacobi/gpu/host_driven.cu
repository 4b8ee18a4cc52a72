#include "jacobi/gpu/host_driven.hpp"

#include "jacobi/gpu/sweep.cuh"

namespace jacobi {

namespace {

__global__ void __launch_bounds__(sweep_threads, 4) iterate(DeviceProblem problem, Step step) {
  iterate_once(problem, step);
}

} // namespace

void HostDriven::solve() {
  Progress progress{};
  for (std::int64_t done = 0; !device().stop.reached(progress); ++done) {
    launch(step_after(device(), done));
    CUASSAY_CUDA(cudaStreamSynchronize(stream()));
    progress = {done + 1, host_progress()->step};
  }
}

void HostDriven::enqueue(const Step& step) const {
  iterate<<<device().groups(), sweep_threads, 0, stream()>>>(device(), step);
  cuassay::check_cuda(cudaGetLastError(), "a launch");
  CUASSAY_CUDA(cudaMemcpyAsync(host_progress(), device().progress, sizeof(Progress),
                               cudaMemcpyDeviceToHost, stream()));
}

void* HostDriven::kernel() { return reinterpret_cast<void*>(iterate); }

} // namespace jacobi

#include "worker/gate.hpp"

#include "worker/cuda_call.hpp"

#include <cuassay/cuda/device.hpp>

namespace cuassay {

namespace {

constexpr unsigned long long clock_window = 6000; // Nanoseconds: enough for a reading within 2%.

/// Returns at a tick of the timer, so that a coarse one does not blur the window.
__device__ unsigned long long first_tick_after(unsigned long long time) {
  unsigned long long now = global_time();
  while (now <= time) now = global_time();
  return now;
}

__global__ void hold(volatile Gate::State* state, unsigned long long patience) {
  const unsigned long long start = first_tick_after(global_time());
  const long long first_cycle = clock64();
  const unsigned long long end = first_tick_after(start + clock_window);
  const long long cycles = clock64() - first_cycle;
  state->clock = 1e9F * static_cast<float>(cycles) / static_cast<float>(end - start);
  while (state->open == 0) {
    if (global_time() - start > patience) {
      state->expired = 1;
      return;
    }
  }
}

} // namespace

Gate::Gate() {
  void* memory = nullptr;
  call_cuda(cudaHostAlloc(&memory, sizeof(State), cudaHostAllocMapped));
  state_ = static_cast<State*>(memory);
}

void Gate::close(cudaStream_t stream, double patience) {
  state_->open = 0;
  state_->expired = 0;
  cudaGetLastError();
  hold<<<1, 1, 0, stream>>>(state_, static_cast<unsigned long long>(patience * 1e9));
  call_cuda(cudaGetLastError());
}

} // namespace cuassay

#include "worker/gpu.hpp"

#include "system/clock.hpp"
#include "system/gpu_lock.hpp"
#include "worker/cuda_call.hpp"
#include "worker/machine.hpp"

#include <algorithm>
#include <vector>

namespace cuassay {

namespace {

constexpr double lowered_clock = 0.9; // Of the rated one.
constexpr double shortest_warm_up = 5e-3;
constexpr double longest_warm_up = 0.25;
constexpr double tolerable_idle_wait = 10e-6; // Beyond the first; half of what counts as an escape.

/// The least of a few, since the host can be held up.
double idle_wait() {
  double least = 1;
  for (int i = 0; i < 3; ++i) {
    const Stopwatch watch;
    cudaDeviceSynchronize();
    least = std::min(least, watch.seconds());
  }
  return least;
}

} // namespace

Gpu::Gpu(int ordinal, bool profiled, Heartbeat& heartbeat) : ordinal_(ordinal) {
  heartbeat.enter(Phase::starting_cuda);
  lock_ = lock_gpu(device_uuid(ordinal), [&] { heartbeat.enter(Phase::waiting_for_gpu); });
  heartbeat.enter(Phase::starting_cuda);
  bind_near(ordinal);
  call_cuda(cudaSetDevice(ordinal));
  // A blocking stream: what a plugin puts on the default stream is then ordered, and timed, too.
  call_cuda(cudaStreamCreate(&stream_));
  call_cuda(cudaEventCreate(&start_));
  call_cuda(cudaEventCreate(&stop_));
  l2_size_ = static_cast<std::size_t>(cuda_attribute(cudaDevAttrL2CacheSize, ordinal));
  rated_clock_ = 1e3 * cuda_attribute(cudaDevAttrClockRate, ordinal);
  call_cuda(cudaMalloc(&scratch_, l2_size_));
  if (!profiled) {
    gate_.emplace();
    warm_up();
    first_idle_wait_ = idle_wait();
  }
}

/// Works until the clock is up, and finds the tick as the least step between the readings.
void Gpu::warm_up() {
  std::vector<double> readings;
  const Stopwatch warming;
  do {
    if (const auto time = time_gated([&] { flush_cache(); }, longest_warm_up)) {
      readings.push_back(*time);
    }
  } while (warming.seconds() < (throttled() ? longest_warm_up : shortest_warm_up));
  std::ranges::sort(readings);
  for (std::size_t i = 1; i < readings.size(); ++i) {
    const double step = readings[i] - readings[i - 1];
    if (step > 1e-9) tick_ = std::min(tick_, step);
  }
}

void Gpu::flush_cache() const { call_cuda(cudaMemsetAsync(scratch_, 0, l2_size_, stream_)); }

void Gpu::read_clock() {
  if (gate_) gate_->close(stream_, 0);
}

bool Gpu::throttled() const { return gate_ && gate_->clock() < lowered_clock * rated_clock_; }

void Gpu::enqueue_between_events(const Work& work) {
  call_cuda(cudaEventRecord(start_, stream_));
  work();
  call_cuda(cudaEventRecord(stop_, stream_));
}

double Gpu::elapsed() const {
  float milliseconds = 0;
  call_cuda(cudaEventSynchronize(stop_));
  call_cuda(cudaEventElapsedTime(&milliseconds, start_, stop_));
  return milliseconds * 1e-3;
}

double Gpu::time_ungated(const Work& work) {
  enqueue_between_events(work);
  return elapsed();
}

std::optional<double> Gpu::time_gated(const Work& work, double patience) {
  gate_->close(stream_, patience);
  enqueue_between_events(work); // If this throws, the gate still expires.
  gate_->open();
  const double seconds = elapsed();
  return gate_->expired() ? std::nullopt : std::optional(seconds);
}

void Gpu::synchronize() { call_cuda(cudaDeviceSynchronize()); }

bool Gpu::is_healthy() {
  // The first call may only report an error that it also clears.
  cudaDeviceSynchronize();
  return cudaDeviceSynchronize() == cudaSuccess;
}

bool Gpu::is_encumbered() const {
  return gate_ && idle_wait() > first_idle_wait_ + tolerable_idle_wait;
}

} // namespace cuassay

#include "round_trip.hpp"

#include "host_write.hpp"

#include <algorithm>
#include <cuassay/cuda/trial.hpp>
#include <cuassay/random.hpp>
#include <numeric>
#include <span>

namespace unified_memory {

RoundTrip::RoundTrip(const cuassay::Setup& setup, const Strategy& strategy, std::size_t n,
                     const Kernel& kernel)
    : elements_(n * n), job_{{strategy.allocate(setup, "a", n), strategy.allocate(setup, "b", n),
                              strategy.allocate(setup, "c", n)},
                             kernel.make(),
                             kernel.fusable,
                             setup,
                             setup.stream()},
      on_device_(strategy.prepare(job_)) {}

void RoundTrip::poison(float* product) const {
  cuassay::poison(std::span(product, elements_));
  // Without concurrentManagedAccess, the host may not touch managed memory while any kernel runs.
  CUASSAY_CUDA(cudaDeviceSynchronize());
  // Poison left in the caches would slow a small download by up to a third.
  write_past_caches(product, elements_, job_.matrices.c.host.data);
  for (const Matrix* matrix : {&job_.matrices.a, &job_.matrices.b, &job_.matrices.c}) {
    if (!matrix->device_owner) continue;
    CUASSAY_CUDA(cudaMemsetAsync(matrix->device.data, cuassay::poison_byte,
                                 elements_ * sizeof(float), job_.stream));
  }
}

void RoundTrip::run(const float* left, const float* right, float* product) {
  const auto write = [&](const float* input, const Matrix& matrix) {
    if (matrix.pinned) {
      write_past_caches(input, elements_, matrix.host.data);
    } else {
      std::copy_n(input, elements_, matrix.host.data);
    }
  };
  write_time_ = cuassay::seconds_of([&] {
    write(left, job_.matrices.a);
    write(right, job_.matrices.b);
  });
  job_.uploaded.recorded = false;
  started_ = std::chrono::steady_clock::now();
  on_device_();
  CUASSAY_CUDA(cudaStreamSynchronize(job_.stream));
  device_time_ = elapsed();
  read_time_ =
      cuassay::seconds_of([&] { std::copy_n(job_.matrices.c.host.data, elements_, product); });
}

// An event at the start would delay the first upload, so one that is recorded afterwards ties the
// device's clock to the host's. It is taken to be midway through the call that waits for it.
Phases RoundTrip::phases() const {
  reference_.record(job_.stream);
  const double recorded = elapsed();
  CUASSAY_CUDA(cudaDeviceSynchronize());
  const double reference = std::midpoint(recorded, elapsed());
  const auto time_of = [&](const cuassay::TimedEvent& event) {
    return reference - reference_.seconds_since(event);
  };
  double upload = 0;
  double kernel = 0;
  if (job_.uploaded.recorded) {
    kernel = std::clamp(job_.multiplied.seconds_since(job_.uploaded.event), 0.0, device_time_);
    upload = std::clamp(time_of(job_.uploaded.event), 0.0, device_time_ - kernel);
  } else {
    kernel = std::clamp(time_of(job_.multiplied), 0.0, device_time_);
  }
  return {write_time_, upload, kernel, device_time_ - kernel - upload, read_time_};
}

double RoundTrip::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

} // namespace unified_memory

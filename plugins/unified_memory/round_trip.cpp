#include "round_trip.hpp"

#include <algorithm>
#include <cuassay/cuda/trial.hpp>
#include <cuassay/random.hpp>
#include <span>

namespace unified_memory {

RoundTrip::RoundTrip(const cuassay::Setup& setup, const Strategy& strategy, std::size_t n,
                     Multiply multiply)
    : elements_(n * n), job_{{strategy.allocate(setup, "a", n), strategy.allocate(setup, "b", n),
                              strategy.allocate(setup, "c", n)},
                             std::move(multiply),
                             setup,
                             setup.stream()},
      on_device_(strategy.prepare(job_)) {}

void RoundTrip::poison() const {
  // Without concurrentManagedAccess, the host may not touch managed memory while any kernel runs.
  CUASSAY_CUDA(cudaDeviceSynchronize());
  cuassay::poison(std::span(job_.matrices.c.host.data, elements_));
  for (const Matrix* matrix : {&job_.matrices.a, &job_.matrices.b, &job_.matrices.c}) {
    if (!matrix->device_owner) continue;
    CUASSAY_CUDA(cudaMemsetAsync(matrix->device.data, cuassay::poison_byte,
                                 elements_ * sizeof(float), job_.stream));
  }
}

void RoundTrip::run(const float* left, const float* right, float* product) {
  write_time_ = cuassay::seconds_of([&] {
    std::copy_n(left, elements_, job_.matrices.a.host.data);
    std::copy_n(right, elements_, job_.matrices.b.host.data);
  });
  device_time_ = cuassay::seconds_of([&] {
    started_.record(job_.stream);
    on_device_();
    CUASSAY_CUDA(cudaStreamSynchronize(job_.stream));
  });
  read_time_ =
      cuassay::seconds_of([&] { std::copy_n(job_.matrices.c.host.data, elements_, product); });
}

Phases RoundTrip::phases() const {
  const double upload = job_.uploaded.seconds_since(started_);
  const double kernel = job_.multiplied.seconds_since(job_.uploaded);
  return {write_time_, upload, kernel, device_time_ - upload - kernel, read_time_};
}

} // namespace unified_memory

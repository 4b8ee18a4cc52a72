#pragma once

#include "strategies.hpp"

#include <chrono>
#include <cstddef>
#include <functional>

namespace unified_memory {

/// In seconds. Where phases overlap, each counts from the end of the one before.
struct Phases {
  double host_write, upload, kernel, download, host_read;
};

/// The host writes a and b, the GPU multiplies, and the host reads c: the same for every strategy.
class RoundTrip {
public:
  RoundTrip(const cuassay::Setup& setup, const Strategy& strategy, std::size_t n,
            const Kernel& kernel);
  RoundTrip(const RoundTrip&) = delete; // The strategy holds on to job_.
  RoundTrip& operator=(const RoundTrip&) = delete;

  /// Overwrites `product`, c, and the device's own copies of all three.
  void poison(float* product) const;
  /// Reads the n x n matrices `left` and `right`, and writes `product`.
  void run(const float* left, const float* right, float* product);
  /// Of the last run.
  [[nodiscard]] Phases phases() const;

private:
  /// Seconds since the device's phases started.
  [[nodiscard]] double elapsed() const;

  std::size_t elements_;
  Job job_;
  std::function<void()> on_device_;
  std::chrono::steady_clock::time_point started_;
  cuassay::TimedEvent reference_;
  double write_time_ = 0, device_time_ = 0, read_time_ = 0;
};

} // namespace unified_memory

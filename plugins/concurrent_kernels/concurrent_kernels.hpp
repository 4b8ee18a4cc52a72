#pragma once

#include "kernels.hpp"

#include <cuassay/cuda.hpp>
#include <functional>

namespace concurrent_kernels {

/// Fans timed kernels out and joins them, and proves from their own clocks what overlapped.
class ConcurrentKernels {
public:
  static void describe(cuassay::Description& d);
  explicit ConcurrentKernels(cuassay::Setup& setup);
  void reset(cuassay::Run& run);
  void run(cuassay::Run& run);
  void after_sample(cuassay::Run& run);
  void verify(cuassay::Check& check);
  void report(cuassay::Report& report);

protected:
  [[nodiscard]] const cuassay::DeviceBuffer<Record>& output() const { return workload_.records(); }

private:
  Workload workload_;
  std::function<void()> enqueue_;
};

} // namespace concurrent_kernels

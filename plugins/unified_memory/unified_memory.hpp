#pragma once

#include "problem.hpp"
#include "round_trip.hpp"

#include <cuassay/cuda.hpp>
#include <memory>

namespace unified_memory {

/// Times a matrix product from the host's writes to its reads, under each way of sharing memory.
class UnifiedMemory {
public:
  static void describe(cuassay::Description& d);
  static cuassay::Needs needs(const cuassay::Parameters& parameters);
  explicit UnifiedMemory(cuassay::Setup& setup);
  void reset(cuassay::Run& run);
  void run(cuassay::Run& run);
  void after_sample(cuassay::Run& run);
  void verify(cuassay::Check& check);
  void report(cuassay::Report& report);

protected:
  UnifiedMemory(cuassay::Setup& setup, const Strategy& strategy);

  /// c, as the host read it.
  [[nodiscard]] const cuassay::PageableBuffer<float>& output() const { return *product_; }

private:
  std::size_t n_;
  // First, so that its scratch memory is gone before the matrices are allocated. Otherwise a point
  // near the device's limit would fit only if an earlier one had left the problem in the cache.
  std::shared_ptr<const Problem> problem_;
  RoundTrip round_trip_;
  std::shared_ptr<cuassay::PageableBuffer<float>> product_;
  std::size_t turn_ = 0;
};

} // namespace unified_memory

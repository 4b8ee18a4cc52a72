#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cuassay/check.hpp>
#include <cuassay/cuda/buffers.hpp>

namespace unified_memory {

/// Two seeded matrices, x and y, and their products in double precision. Samples take turns at
/// x y and y x, so that neither an input nor a result left by the last one can pass.
class Problem {
public:
  Problem(std::size_t n, std::uint64_t seed, cudaStream_t stream);

  [[nodiscard]] const float* left(std::size_t turn) const { return factors_[turn % 2].data(); }
  [[nodiscard]] const float* right(std::size_t turn) const { return left(turn + 1); }
  /// `product` is in host memory.
  void verify(cuassay::Check& check, std::size_t turn, const float* product) const;

private:
  std::size_t n_;
  std::array<cuassay::DeviceBuffer<double>, 2> products_;
  cuassay::DeviceBuffer<float> staging_;
  std::array<cuassay::PageableBuffer<float>, 2> factors_;
};

} // namespace unified_memory

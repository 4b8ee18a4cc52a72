#pragma once

#include <cstddef>
#include <cstdint>
#include <cuassay/cuda/buffers.hpp>

namespace concurrent_kernels {

/// What one kernel leaves behind. Times are in nanoseconds on the GPU's global clock.
struct Record {
  unsigned long long start = ~0ULL; // Of its first block.
  unsigned long long end = 0;       // Of its last block.
  unsigned sm = 0;                  // Of block 0.
  unsigned long long value = 0;
};

struct Shape {
  std::size_t layers;
  std::size_t kernels; // A layer.
  std::size_t lanes;   // Kernel k follows kernel k - lanes.
  unsigned blocks;
  unsigned threads;
  unsigned long long nanoseconds;

  /// A layer's records are those of its timed kernels, then that of its join.
  [[nodiscard]] std::size_t index(std::size_t layer, std::size_t kernel) const {
    return layer * (kernels + 1) + kernel;
  }
  [[nodiscard]] std::size_t join_index(std::size_t layer) const { return index(layer, kernels); }
};

/// Layers of timed kernels, each ended by a join that sums their values. Each block of timed kernel
/// k adds random_bits(carry, k) to its value; the carry is the last join's sum, or else the seed.
class Workload {
public:
  Workload(const Shape& shape, std::uint64_t seed);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const cuassay::DeviceBuffer<Record>& records() const { return records_; }
  /// Blocks of the timed kernel that the device holds at once.
  [[nodiscard]] std::size_t resident_blocks() const;

  void clear(cudaStream_t stream) const;
  void launch_timed(std::size_t layer, std::size_t kernel, cudaStream_t stream) const;
  void launch_join(std::size_t layer, cudaStream_t stream) const;

private:
  Shape shape_;
  std::uint64_t seed_;
  cuassay::DeviceBuffer<Record> records_;
};

void launch_empty_kernel(cudaStream_t stream);

} // namespace concurrent_kernels

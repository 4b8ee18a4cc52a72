#pragma once

#include <cstddef>
#include <cuassay/cuda/error.hpp>
#include <cuassay/portable.hpp>
#include <limits>

namespace cuassay {

inline int current_device() {
  int device = 0;
  CUASSAY_CUDA(cudaGetDevice(&device));
  return device;
}

/// Of the current device.
inline int device_attribute(cudaDeviceAttr attribute) {
  int value = 0;
  CUASSAY_CUDA(cudaDeviceGetAttribute(&value, attribute, current_device()));
  return value;
}

CUASSAY_HOST_DEVICE constexpr std::size_t ceil_div(std::size_t count, std::size_t per_part) {
  return count / per_part + (count % per_part == 0 ? 0 : 1);
}

/// The blocks that cover `count` items. Skips the point if one grid cannot hold so many.
inline unsigned blocks(std::size_t count, std::size_t per_block) {
  constexpr std::size_t limit = std::numeric_limits<int>::max();
  const std::size_t needed = ceil_div(count, per_block);
  if (needed > limit) throw Skip(text("needs ", needed, " blocks, and a grid holds ", limit));
  return static_cast<unsigned>(needed);
}

/// `count` as a block size. Skips the point if the device allows no block so large.
inline unsigned block_threads(std::size_t count) {
  const auto limit = static_cast<std::size_t>(device_attribute(cudaDevAttrMaxThreadsPerBlock));
  if (count > limit) throw Skip(text("needs ", count, " threads, and a block may have ", limit));
  return static_cast<unsigned>(count);
}

/// How many blocks of a kernel one SM can hold at once. `shared_bytes` is the dynamic part.
inline int blocks_per_sm(const void* kernel, int threads, std::size_t shared_bytes = 0) {
  int count = 0;
  CUASSAY_CUDA(
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&count, kernel, threads, shared_bytes));
  return count;
}

#ifdef __CUDACC__
/// This thread's place in a one-dimensional grid.
__device__ inline std::size_t thread_index() {
  return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

/// Nanoseconds on a clock that all SMs share. It ticks every 32 ns to 1 us, by GPU.
__device__ inline unsigned long long global_time() {
  unsigned long long now = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}
#endif

} // namespace cuassay

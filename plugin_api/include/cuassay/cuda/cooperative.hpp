// For kernels whose blocks wait for each other.
#pragma once

#include <array>
#include <cuassay/cuda/device.hpp>

namespace cuassay {

inline unsigned sm_count() {
  return static_cast<unsigned>(device_attribute(cudaDevAttrMultiProcessorCount));
}

inline bool has_cooperative_launch() { return device_attribute(cudaDevAttrCooperativeLaunch) != 0; }

/// Skips the point on a device without it.
inline void require_cooperative_launch() {
  if (!has_cooperative_launch()) throw Skip("this GPU has no cooperative launch");
}

/// The largest grid that a cooperative launch allows, with no dynamic shared memory.
template <class... Arguments>
unsigned resident_blocks(void (*kernel)(Arguments...), unsigned threads) {
  const int per_sm =
      blocks_per_sm(reinterpret_cast<const void*>(kernel), static_cast<int>(threads));
  return static_cast<unsigned>(per_sm) * sm_count();
}

/// All blocks run at once, so they may wait for each other.
template <class... Arguments>
void launch_cooperative(void (*kernel)(Arguments...), unsigned blocks, unsigned threads,
                        std::size_t shared_bytes, cudaStream_t stream, Arguments... arguments) {
  std::array<void*, sizeof...(Arguments)> pointers{&arguments...};
  CUASSAY_CUDA(cudaLaunchCooperativeKernel(reinterpret_cast<const void*>(kernel), blocks, threads,
                                           pointers.data(), shared_bytes, stream));
}

#ifdef __CUDACC__
/// Calls `arrived` until it holds. Ends the kernel after some seconds rather than hang the GPU.
template <class Arrived>
__device__ void poll(const Arrived& arrived) {
  constexpr unsigned most_attempts = 1U << 24U;
  for (unsigned attempt = 0; !arrived(); ++attempt) {
    if (attempt == most_attempts) __trap();
  }
}
#endif

} // namespace cuassay

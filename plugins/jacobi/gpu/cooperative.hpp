#pragma once

#include <array>
#include <cuassay/cuda/device.hpp>

namespace jacobi {

inline unsigned sm_count() {
  return static_cast<unsigned>(cuassay::device_attribute(cudaDevAttrMultiProcessorCount));
}

inline void require_cooperative_launch() {
  if (cuassay::device_attribute(cudaDevAttrCooperativeLaunch) == 0) {
    throw cuassay::Skip("this GPU has no cooperative launch");
  }
}

/// All blocks run at once, so they may wait for each other.
template <class... Arguments>
void launch_cooperative(void (*kernel)(Arguments...), unsigned blocks, unsigned threads,
                        std::size_t shared_bytes, cudaStream_t stream, Arguments... arguments) {
  std::array<void*, sizeof...(Arguments)> pointers{&arguments...};
  CUASSAY_CUDA(cudaLaunchCooperativeKernel(reinterpret_cast<const void*>(kernel), blocks, threads,
                                           pointers.data(), shared_bytes, stream));
}

} // namespace jacobi

#pragma once

#include <cuda_runtime.h>

#include <cuassay/errors.hpp>
#include <string_view>

namespace cuassay {

/// Throws unless `status` is cudaSuccess. Running out of memory skips the point.
inline void check_cuda(cudaError_t status, std::string_view call) {
  if (status == cudaSuccess) return;
  cudaGetLastError(); // Reported here, so not again after the next launch.
  const std::string cause =
      text(call.substr(0, call.find('(')), " failed: ", cudaGetErrorString(status), " (",
           cudaGetErrorName(status), ")");
  if (status == cudaErrorMemoryAllocation) throw Skip(cause);
  throw std::runtime_error(cause);
}

} // namespace cuassay

/// Makes a CUDA runtime call, and throws with its name if it fails.
#define CUASSAY_CUDA(...) ::cuassay::check_cuda((__VA_ARGS__), #__VA_ARGS__)

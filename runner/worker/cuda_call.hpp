#pragma once

#include <cuda_runtime_api.h>

#include <stdexcept>
#include <string>

namespace cuassay {

struct CudaError : std::runtime_error {
  explicit CudaError(cudaError_t status)
      : std::runtime_error(std::string(cudaGetErrorString(status)) + " (" +
                           cudaGetErrorName(status) + ")") {}
};

inline void call_cuda(cudaError_t status) {
  if (status != cudaSuccess) throw CudaError(status);
}

inline int cuda_attribute(cudaDeviceAttr attribute, int ordinal) {
  int value = 0;
  call_cuda(cudaDeviceGetAttribute(&value, attribute, ordinal));
  return value;
}

} // namespace cuassay

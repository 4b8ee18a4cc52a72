// The one place for calls whose signatures differ between CUDA 12 and 13.
#pragma once

#include <cstddef>
#include <cuassay/cuda/error.hpp>
#include <span>

namespace cuassay {

/// Enqueues a move of managed memory to a device, or to the host with cudaCpuDeviceId. The device
/// must have cudaDevAttrConcurrentManagedAccess.
inline void prefetch(const void* data, std::size_t bytes, int destination, cudaStream_t stream) {
#if CUDART_VERSION >= 13000
  cudaMemLocation location{};
  location.type =
      destination == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  location.id = destination;
  CUASSAY_CUDA(cudaMemPrefetchAsync(data, bytes, location, 0, stream));
#else
  CUASSAY_CUDA(cudaMemPrefetchAsync(data, bytes, destination, stream));
#endif
}

/// Adds a node of any type that runs after the nodes in `after`.
inline cudaGraphNode_t add_node(cudaGraph_t graph, cudaGraphNodeParams& parameters,
                                std::span<const cudaGraphNode_t> after = {}) {
  cudaGraphNode_t node = nullptr;
#if CUDART_VERSION >= 13000
  CUASSAY_CUDA(cudaGraphAddNode(&node, graph, after.data(), nullptr, after.size(), &parameters));
#else
  CUASSAY_CUDA(cudaGraphAddNode(&node, graph, after.data(), after.size(), &parameters));
#endif
  return node;
}

} // namespace cuassay

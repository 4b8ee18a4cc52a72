#include "matrices.hpp"

#include <cuassay/cuda/buffers.hpp>
#include <cuassay/cuda/device.hpp>
#include <cuassay/cuda/reuse.hpp>
#include <type_traits>

namespace unified_memory {

namespace {

/// Never kept for a later point, which would inherit where its pages are.
Matrix managed(const cuassay::Setup& setup, std::size_t n, unsigned flags) {
  const auto buffer = std::make_shared<cuassay::ManagedBuffer<float>>(setup, n * n, flags);
  return {{buffer->data(), n, n}, {buffer->data(), n, n}, buffer};
}

template <class HostBuffer>
Matrix with_device_copy(const char* name, std::size_t n) {
  const auto device = cuassay::reused<cuassay::DeviceBuffer<float>>(name, n * n);
  const auto host = cuassay::reused<HostBuffer>(name, n * n);
  constexpr bool pinned = std::is_same_v<HostBuffer, cuassay::PinnedBuffer<float>>;
  return {{host->data(), n, n}, {device->data(), n, n}, host, device, pinned};
}

} // namespace

View mapped(const Matrix& matrix) {
  View view = matrix.host;
  CUASSAY_CUDA(cudaHostGetDevicePointer(&view.data, matrix.host.data, 0));
  return view;
}

Matrix allocate_managed(const cuassay::Setup& setup, const char* /*name*/, std::size_t n) {
  return managed(setup, n, cudaMemAttachGlobal);
}

Matrix allocate_prefetchable(const cuassay::Setup& setup, const char* /*name*/, std::size_t n) {
  if (cuassay::device_attribute(cudaDevAttrConcurrentManagedAccess) == 0) {
    throw cuassay::Skip("prefetching needs concurrentManagedAccess, which is 0 on this device; "
                        "managed_attach does without it");
  }
  return managed(setup, n, cudaMemAttachGlobal);
}

Matrix allocate_host_attached(const cuassay::Setup& setup, const char* /*name*/, std::size_t n) {
  return managed(setup, n, cudaMemAttachHost);
}

Matrix allocate_mapped(const cuassay::Setup& /*setup*/, const char* name, std::size_t n) {
  const auto buffer = cuassay::reused<cuassay::PinnedBuffer<float>>(name, n * n);
  return {{buffer->data(), n, n}, {buffer->device_pointer(), n, n}, buffer, {}, true};
}

Matrix allocate_pageable(const cuassay::Setup& /*setup*/, const char* name, std::size_t n) {
  return with_device_copy<cuassay::PageableBuffer<float>>(name, n);
}

Matrix allocate_pinned(const cuassay::Setup& /*setup*/, const char* name, std::size_t n) {
  return with_device_copy<cuassay::PinnedBuffer<float>>(name, n);
}

} // namespace unified_memory

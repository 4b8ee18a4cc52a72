#pragma once

#include <cstddef>
#include <cuassay/cuda/error.hpp>
#include <cuassay/cuda/matrix_view.hpp>

namespace cuassay {

namespace detail {

template <class T>
void copy_block(MatrixView<T> to, MatrixView<T> from, cudaMemcpyKind kind, cudaStream_t stream) {
  const std::size_t width = to.columns * sizeof(T);
  if (to.stride == to.columns && from.stride == to.columns) {
    CUASSAY_CUDA(cudaMemcpyAsync(to.data, from.data, width * to.rows, kind, stream));
  } else {
    CUASSAY_CUDA(cudaMemcpy2DAsync(to.data, to.stride * sizeof(T), from.data,
                                   from.stride * sizeof(T), width, to.rows, kind, stream));
  }
}

} // namespace detail

/// Enqueues a copy of `count` elements to the device. From pageable memory, it may block.
template <class T>
void upload(T* device, const T* host, std::size_t count, cudaStream_t stream) {
  CUASSAY_CUDA(cudaMemcpyAsync(device, host, count * sizeof(T), cudaMemcpyHostToDevice, stream));
}

/// Enqueues a copy of `count` elements to the host. To pageable memory, it blocks.
template <class T>
void download(T* host, const T* device, std::size_t count, cudaStream_t stream) {
  CUASSAY_CUDA(cudaMemcpyAsync(host, device, count * sizeof(T), cudaMemcpyDeviceToHost, stream));
}

/// The same for two matrices, or blocks of matrices, of one shape.
template <class T>
void upload(MatrixView<T> device, MatrixView<T> host, cudaStream_t stream) {
  detail::copy_block(device, host, cudaMemcpyHostToDevice, stream);
}

template <class T>
void download(MatrixView<T> host, MatrixView<T> device, cudaStream_t stream) {
  detail::copy_block(host, device, cudaMemcpyDeviceToHost, stream);
}

} // namespace cuassay

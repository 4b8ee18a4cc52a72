// Each function here enqueues on `stream`, and takes any buffer or a DeviceSpan.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cuassay/cuda/buffers.hpp>
#include <cuassay/cuda/device.hpp>
#include <cuassay/random.hpp>

namespace cuassay {

namespace detail {

inline constexpr unsigned visit_threads = 256;
inline constexpr unsigned visits_per_thread = 8; // Fewer leave memory bandwidth unused.

template <class Visit>
__global__ void __launch_bounds__(visit_threads) visit_kernel(std::size_t count, Visit visit) {
  const std::size_t first =
      std::size_t{blockIdx.x} * visit_threads * visits_per_thread + threadIdx.x;
#pragma unroll
  for (std::size_t k = 0; k < visits_per_thread; ++k) {
    if (const std::size_t index = first + k * visit_threads; index < count) visit(index);
  }
}

template <class T, class Make>
struct Store {
  T* data;
  Make make;
  __device__ void operator()(std::size_t index) const { data[index] = make(index); }
};

} // namespace detail

/// Calls `visit(index)` on the device for each index below `count`.
template <class Visit>
void for_each_index(std::size_t count, const Visit& visit, cudaStream_t stream) {
  if (count == 0) return;
  const unsigned grid =
      blocks(count, std::size_t{detail::visit_threads} * detail::visits_per_thread);
  detail::visit_kernel<<<grid, detail::visit_threads, 0, stream>>>(count, visit);
  check_cuda(cudaGetLastError(), "a launch");
}

/// Sets each element to `make(index)`, called on the device.
template <class Memory, class Make>
void generate(const Memory& memory, const Make& make, cudaStream_t stream) {
  for_each_index(memory.size(), detail::Store<ElementOf<Memory>, Make>{memory.data(), make},
                 stream);
}

/// The sequence random_value<T>(seed, index).
template <class T>
struct RandomSequence {
  std::uint64_t seed;
  CUASSAY_HOST_DEVICE T operator()(std::size_t index) const { return random_value<T>(seed, index); }
};

template <class Memory>
void fill_random(const Memory& memory, std::uint64_t seed, cudaStream_t stream) {
  generate(memory, RandomSequence<ElementOf<Memory>>{seed}, stream);
}

/// Overwrites the memory, so that an element that `run` leaves unwritten fails the check.
template <class Memory>
void poison(const Memory& memory, cudaStream_t stream) {
  const std::size_t bytes = memory.size() * sizeof(ElementOf<Memory>);
  CUASSAY_CUDA(cudaMemsetAsync(memory.data(), poison_byte, bytes, stream));
}

} // namespace cuassay

#include "problem.hpp"

#include <cuassay/cuda/compare.cuh>

namespace unified_memory {

namespace {

using cuassay::DeviceBuffer;
using cuassay::PageableBuffer;

constexpr std::size_t strip = 8; // Rows that one thread computes, to reuse what it loads.

/// A plain product that shares no code with the kernels under test.
__global__ void reference_kernel(const double* __restrict__ a, const double* __restrict__ b,
                                 double* c, std::size_t n) {
  const std::size_t column = cuassay::thread_index();
  const std::size_t top = (std::size_t{blockIdx.y} * blockDim.y + threadIdx.y) * strip;
  if (column >= n || top >= n) return;
  double sums[strip]{};
  for (std::size_t k = 0; k < n; ++k) {
    const double factor = b[k * n + column];
#pragma unroll
    for (std::size_t i = 0; i < strip; ++i) sums[i] += a[min(top + i, n - 1) * n + k] * factor;
  }
#pragma unroll
  for (std::size_t i = 0; i < strip; ++i) {
    if (top + i < n) c[(top + i) * n + column] = sums[i];
  }
}

/// The elements of x, then those of y, are one seeded sequence.
struct Factor {
  std::uint64_t seed;
  std::size_t first;
  CUASSAY_HOST_DEVICE float operator()(std::size_t index) const {
    return cuassay::random_value<float>(seed, first + index);
  }
};

struct Lookup {
  const double* values;
  CUASSAY_HOST_DEVICE double operator()(std::size_t index) const { return values[index]; }
};

} // namespace

Problem::Problem(std::size_t n, std::uint64_t seed, cudaStream_t stream)
    : n_(n), products_{DeviceBuffer<double>(n * n), DeviceBuffer<double>(n * n)}, staging_(n * n),
      factors_{PageableBuffer<float>(n * n), PageableBuffer<float>(n * n)} {
  const std::array wide{DeviceBuffer<double>(n * n), DeviceBuffer<double>(n * n)};
  for (std::size_t i = 0; i < 2; ++i) {
    const Factor factor{seed, i * n * n};
    cuassay::generate(wide[i], factor, stream);
    cuassay::generate(staging_, factor, stream);
    cuassay::download(factors_[i].data(), staging_.data(), n * n, stream);
  }
  const dim3 block(32, 8);
  const dim3 grid(cuassay::blocks(n, block.x), cuassay::blocks(n, block.y * strip));
  for (std::size_t i = 0; i < 2; ++i) {
    reference_kernel<<<grid, block, 0, stream>>>(wide[i].data(), wide[1 - i].data(),
                                                 products_[i].data(), n);
  }
  CUASSAY_CUDA(cudaStreamSynchronize(stream));
}

void Problem::verify(cuassay::Check& check, std::size_t turn, const float* product) const {
  // Summing n such terms in FP32 errs by about 0.1 n 2^-24, and 2 n 2^-24 at the very worst
  // element. TF32 errs by about 1500 sqrt(n) 2^-24, so it fails.
  const cuassay::Tolerance tolerance{.relative = 0, .absolute = static_cast<double>(n_) * 0x1p-21};
  staging_.upload({product, staging_.size()}, check.stream());
  cuassay::near_on_device(check, staging_, Lookup{products_[turn % 2].data()}, tolerance, "c");
}

} // namespace unified_memory

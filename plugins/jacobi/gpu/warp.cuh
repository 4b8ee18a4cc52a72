// Sums here have a fixed order, so that a solve gives the same bits every time.
#pragma once

#include "jacobi/gpu/gpu_solver.hpp"

namespace jacobi {

__device__ inline unsigned lane_index() { return threadIdx.x % warp_size; }
__device__ inline unsigned warp_index() { return threadIdx.x / warp_size; }

/// The value of the lane whose index differs in the bits of `distance`.
__device__ inline double from_partner(double value, unsigned distance) {
  return __shfl_xor_sync(~0U, value, static_cast<int>(distance));
}

/// Every lane gets the sum over its aligned run of `Lanes`.
template <unsigned Lanes = warp_size>
__device__ double warp_sum(double value) {
#pragma unroll
  for (unsigned distance = Lanes / 2; distance > 0; distance /= 2) {
    value += from_partner(value, distance);
  }
  return value;
}

/// Of `Count` values that lie `Stride` apart, in pairs to keep the chain of additions short.
template <unsigned Count, unsigned Stride = 1>
__device__ double tree_sum(const double* values) {
  if constexpr (Count == 1) {
    return *values;
  } else {
    constexpr unsigned half = Count / 2;
    return tree_sum<half, Stride>(values) +
           tree_sum<Count - half, Stride>(values + std::size_t{half} * Stride);
  }
}

} // namespace jacobi

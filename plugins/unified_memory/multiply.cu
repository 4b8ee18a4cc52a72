#include "multiply.hpp"

#include <cuassay/cuda/cublas.hpp>
#include <cuassay/cuda/device.hpp>

namespace unified_memory {

namespace {

// A block of side x side threads computes a tile x tile piece of c, each thread a patch x patch
// piece of that, so each value read from shared memory feeds `patch` multiplications.
constexpr unsigned side = 16;
constexpr unsigned patch = 4;
constexpr unsigned tile = side * patch;

__device__ float element_or_zero(const View& matrix, std::size_t row, std::size_t column) {
  return row < matrix.rows && column < matrix.columns ? matrix.data[row * matrix.stride + column]
                                                      : 0;
}

__global__ void __launch_bounds__(side* side) tiled_kernel(View a, View b, View c, bool add) {
  // Both are indexed by k first. The padding spreads the transposing stores of a over the banks.
  __shared__ __align__(16) float a_tile[side][tile + patch];
  __shared__ __align__(16) float b_tile[side][tile];
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;
  const std::size_t top = std::size_t{blockIdx.y} * tile;
  const std::size_t left = std::size_t{blockIdx.x} * tile;
  float sums[patch][patch]{};
  for (std::size_t depth = 0; depth < a.columns; depth += side) {
#pragma unroll
    for (unsigned part = 0; part < tile; part += side) {
      a_tile[x][part + y] = element_or_zero(a, top + part + y, depth + x);
      b_tile[y][part + x] = element_or_zero(b, depth + y, left + part + x);
    }
    __syncthreads();
#pragma unroll
    for (unsigned k = 0; k < side; ++k) {
      for (unsigned i = 0; i < patch; ++i) {
        for (unsigned j = 0; j < patch; ++j) {
          sums[i][j] += a_tile[k][y * patch + i] * b_tile[k][x * patch + j];
        }
      }
    }
    __syncthreads();
  }
  for (unsigned i = 0; i < patch; ++i) {
    for (unsigned j = 0; j < patch; ++j) {
      const std::size_t row = top + (y * patch + i);
      const std::size_t column = left + (x * patch + j);
      if (row >= c.rows || column >= c.columns) continue;
      float& element = c.data[row * c.stride + column];
      element = add ? element + sums[i][j] : sums[i][j];
    }
  }
}

Multiply tiled() {
  return [](View a, View b, View c, bool add, cudaStream_t stream) {
    const dim3 grid(cuassay::blocks(c.columns, tile), cuassay::blocks(c.rows, tile));
    tiled_kernel<<<grid, dim3(side, side), 0, stream>>>(a, b, c, add);
  };
}

Multiply cublas() {
  return [library = cuassay::Cublas()](View a, View b, View c, bool add, cudaStream_t stream) {
    library.sgemm(a, b, c, stream, add ? 1.0F : 0.0F);
  };
}

} // namespace

const std::array<Kernel, 2> kernels{{{"tiled", tiled}, {"cublas", cublas}}};

} // namespace unified_memory

// The kernel that is tuned.
#pragma once

#include <cuassay/cuda.hpp>
#include <cuassay/cuda/cublas.hpp>

using Input = cuassay::MatrixView<const float>;
using Output = cuassay::MatrixView<float>;

/// Zero beyond the edges, so that a shape need not be a multiple of the tile.
__device__ inline float element(Input matrix, std::size_t row, std::size_t column) {
  return row < matrix.rows && column < matrix.columns ? matrix.data[row * matrix.stride + column]
                                                      : 0;
}

template <int Tile, int Patch>
inline constexpr int block_size = (Tile / Patch) * (Tile / Patch);

/// c = a b. A block computes Tile x Tile elements, and each of its threads Patch x Patch of those.
template <int Tile, int Patch>
__global__ void __launch_bounds__(block_size<Tile, Patch>) tiled(Input a, Input b, Output c) {
  constexpr int depth = 16;
  constexpr int side = Tile / Patch;
  __shared__ float a_tile[depth][Tile + 1]; // The padding spreads a column over the banks.
  __shared__ float b_tile[depth][Tile];

  const std::size_t tiles_across = cuassay::ceil_div(c.columns, Tile);
  const std::size_t top = blockIdx.x / tiles_across * Tile;
  const std::size_t left = blockIdx.x % tiles_across * Tile;
  const unsigned x = threadIdx.x % side;
  const unsigned y = threadIdx.x / side;
  float sums[Patch][Patch] = {};

  for (std::size_t start = 0; start < a.columns; start += depth) {
    for (unsigned i = threadIdx.x; i < Tile * depth; i += block_size<Tile, Patch>) {
      a_tile[i % depth][i / depth] = element(a, top + i / depth, start + i % depth);
      b_tile[i / Tile][i % Tile] = element(b, start + i / Tile, left + i % Tile);
    }
    __syncthreads();
#pragma unroll
    for (int d = 0; d < depth; ++d) {
      for (int i = 0; i < Patch; ++i) {
        for (int j = 0; j < Patch; ++j) {
          sums[i][j] += a_tile[d][y + i * side] * b_tile[d][x + j * side];
        }
      }
    }
    __syncthreads();
  }

  for (unsigned i = 0; i < Patch; ++i) {
    for (unsigned j = 0; j < Patch; ++j) {
      const std::size_t row = top + (y + i * side);
      const std::size_t column = left + (x + j * side);
      if (row < c.rows && column < c.columns) c.data[row * c.stride + column] = sums[i][j];
    }
  }
}

template <int Tile, int Patch>
void launch_tiled(Input a, Input b, Output c, cudaStream_t stream) {
  const std::size_t tiles = cuassay::ceil_div(c.rows, Tile) * cuassay::ceil_div(c.columns, Tile);
  tiled<Tile, Patch><<<cuassay::blocks(tiles, 1), block_size<Tile, Patch>, 0, stream>>>(a, b, c);
}

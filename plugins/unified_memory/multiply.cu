#include "multiply.hpp"

#include "tile.cuh"

#include <cuassay/cuda/cublas.hpp>
#include <cuassay/cuda/device.hpp>

namespace unified_memory {

namespace {

constexpr unsigned side = 64;

template <unsigned Width>
__global__ void __launch_bounds__(tile_threads, tile_blocks_per_sm)
    tiled_kernel(View a, View b, View c, bool add) {
  multiply_tile<side, Width>(a, b, c, blockIdx.y * side, blockIdx.x * side, add);
}

Multiply tiled() {
  return [](View a, View b, View c, bool add, cudaStream_t stream) {
    const dim3 grid(cuassay::blocks(c.columns, side), cuassay::blocks(c.rows, side));
    const auto kernel =
        in_fours(a) && in_fours(b) && in_fours(c) ? tiled_kernel<4> : tiled_kernel<1>;
    kernel<<<grid, tile_threads, 0, stream>>>(a, b, c, add);
  };
}

Multiply cublas() {
  return [library = cuassay::Cublas()](View a, View b, View c, bool add, cudaStream_t stream) {
    library.sgemm(a, b, c, stream, add ? 1.0F : 0.0F);
  };
}

} // namespace

const std::array<Kernel, 2> kernels{{{"tiled", tiled, true}, {"cublas", cublas}}};

} // namespace unified_memory

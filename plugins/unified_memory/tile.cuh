// The `tiled` kernel's arithmetic: one block of threads computes one square tile of c.
#pragma once

#include "matrices.hpp"

#include <cstdint>
#include <cuda_pipeline.h>

namespace unified_memory {

inline constexpr unsigned tile_threads = 128;
inline constexpr unsigned tile_blocks_per_sm = 3; // Any more, and the sums spill from registers.

/// Neighbours in a row, moved by one instruction.
template <unsigned Width>
struct alignas(Width * sizeof(float)) Pack {
  float values[Width];
};

template <unsigned Width>
__device__ Pack<Width>& pack_at(float* first) {
  return *reinterpret_cast<Pack<Width>*>(first);
}

/// To global memory. nvcc may split a plain assignment into four, each a partial write to the bus.
template <unsigned Width>
__device__ void store_pack(float* first, const Pack<Width>& pack) {
  const float* const v = pack.values;
  if constexpr (Width == 4) {
    asm volatile("st.global.v4.f32 [%0], {%1, %2, %3, %4};"
                 :
                 : "l"(__cvta_generic_to_global(first)), "f"(v[0]), "f"(v[1]), "f"(v[2]), "f"(v[3])
                 : "memory");
  } else {
    pack_at<Width>(first) = pack;
  }
}

/// From global to shared memory, through L1. The library's 16-byte copy bypasses it, which is
/// several times slower on host memory whose rows are not aligned to 32 bytes.
template <unsigned Width>
__device__ void start_fetch(float* to, const float* from) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.ca.shared.global [%0], [%1], %2;"
               :
               : "r"(static_cast<unsigned>(__cvta_generic_to_shared(to))),
                 "l"(__cvta_generic_to_global(from)), "n"(sizeof(Pack<Width>))
               : "memory");
#else
  __pipeline_memcpy_async(to, from, sizeof(Pack<Width>));
#endif
}

/// Whether every row consists of whole, aligned packs of four.
inline bool in_fours(const View& matrix) {
  return reinterpret_cast<std::uintptr_t>(matrix.data) % sizeof(Pack<4>) == 0 &&
         matrix.stride % 4 == 0 && matrix.columns % 4 == 0;
}

/// `Threads` threads, of which this is `thread`, share the packs in a Rows x Columns window on a
/// matrix. Calls `visit(i, row, column, inside, element)` for its i-th pack. `row` and `column`
/// count from the window's corner, and `inside` is false beyond the matrix.
template <unsigned Rows, unsigned Columns, unsigned Width, unsigned Threads, class Visit>
__device__ __forceinline__ void for_own_packs(const View& matrix, unsigned top, unsigned left,
                                              unsigned thread, const Visit& visit) {
  constexpr unsigned across = Columns / Width;
  constexpr unsigned down = Threads / across;
  static_assert(Threads % across == 0 && Rows % down == 0);
  const unsigned row = thread / across;
  const unsigned column = thread % across * Width;
  const auto rows = left + column < matrix.columns ? static_cast<unsigned>(matrix.rows) : 0U;
  std::size_t offset = (top + row) * matrix.stride + left + column;
#pragma unroll
  for (unsigned i = 0; i < Rows / down; ++i, offset += down * matrix.stride) {
    visit(i, row + i * down, column, top + row + i * down < rows, matrix.data + offset);
  }
}

/// Each thread keeps a patch x patch piece of sums, so each value read from shared memory feeds
/// `patch` multiplications. A tile has fewer patches than the block has threads, so groups of
/// threads take different terms.
template <unsigned Side, unsigned Width>
class Tile {
public:
  __device__ __forceinline__ void compute(const View& a, const View& b, unsigned top,
                                          unsigned left) {
    const auto terms = static_cast<unsigned>(a.columns);
    const auto fetch = [&](unsigned first) {
      float* const stage = stage_of(first);
      start_copy<Side, depth, a_stride>(stage, a, top, first);
      start_copy<depth, Side, Side>(stage + a_floats, b, first, left);
      __pipeline_commit();
    };
    fetch(0);
    for (unsigned first = 0; first < terms; first += depth) {
      __pipeline_wait_prior(0);
      __syncthreads();
      if (first + depth < terms) fetch(first + depth);
      accumulate(stage_of(first));
    }
  }

  /// Adds up the groups' sums, in a fixed order.
  __device__ __forceinline__ void store(const View& c, unsigned top, unsigned left,
                                        bool add) const {
    __syncthreads();
#pragma unroll
    for (unsigned i = 0; i < patch; ++i) {
      float* const row = at(shared(), Side, group_ * Side + y_ + i * patches, 4 * x_);
      pack_at<4>(row) = sums_[i][0];
      pack_at<4>(row + Side / 2) = sums_[i][1];
    }
    __syncthreads();
    for_own_packs<Side, Side, Width, tile_threads>(
        c, top, left, threadIdx.x,
        [&](unsigned, unsigned row, unsigned column, bool inside, float* element) {
          if (!inside) return;
          Pack<Width> total = add ? pack_at<Width>(element) : Pack<Width>{};
#pragma unroll
          for (unsigned group = 0; group < groups; ++group) {
            const Pack<Width> part = pack_at<Width>(at(shared(), Side, group * Side + row, column));
            for (unsigned j = 0; j < Width; ++j) total.values[j] += part.values[j];
          }
          store_pack(element, total);
        });
  }

private:
  static constexpr unsigned patch = 8;
  static constexpr unsigned patches = Side / patch; // Along a side.
  static constexpr unsigned groups = tile_threads / (patches * patches);
  static constexpr unsigned depth = 2048 / Side;  // Terms in a stage.
  static constexpr unsigned a_stride = depth + 8; // Spreads a's rows over the banks.
  static constexpr unsigned a_floats = Side * a_stride;
  static constexpr unsigned stage_floats = a_floats + depth * Side;
  static_assert(groups * Side * Side <= 2 * stage_floats);

  /// Two stages: one is filled while the other is read. In the end it holds the groups' sums.
  static __device__ float* shared() {
    __shared__ __align__(16) float memory[2 * stage_floats];
    return memory;
  }

  static __device__ float* at(float* corner, unsigned stride, unsigned row, unsigned column) {
    const unsigned offset = row * stride + column;
    return corner + offset;
  }

  static __device__ float* stage_of(unsigned term) {
    return at(shared(), stage_floats, term / depth % 2, 0);
  }

  template <unsigned Rows, unsigned Columns, unsigned Stride>
  static __device__ __forceinline__ void start_copy(float* to, const View& from, unsigned top,
                                                    unsigned left) {
    for_own_packs<Rows, Columns, Width, tile_threads>(
        from, top, left, threadIdx.x,
        [&](unsigned, unsigned row, unsigned column, bool inside, const float* element) {
          float* const place = at(to, Stride, row, column);
          if (inside) {
            start_fetch<Width>(place, element);
          } else {
            pack_at<Width>(place) = {};
          }
        });
  }

  __device__ __forceinline__ void accumulate(float* stage) {
    float* const a = at(stage, a_stride, y_, 4 * group_);
    float* const b = at(stage + a_floats, Side, 4 * group_, 4 * x_);
#pragma unroll
    for (unsigned first = 0; first < depth; first += 4 * groups) {
      Pack<4> of_a[patch];
#pragma unroll
      for (unsigned i = 0; i < patch; ++i) {
        of_a[i] = pack_at<4>(at(a, a_stride, i * patches, first));
      }
#pragma unroll
      for (unsigned k = 0; k < 4; ++k) {
        float* const row = at(b, Side, first + k, 0);
        const Pack<4> of_b[]{pack_at<4>(row), pack_at<4>(row + Side / 2)};
#pragma unroll
        for (unsigned i = 0; i < patch; ++i) {
#pragma unroll
          for (unsigned j = 0; j < patch; ++j) {
            sums_[i][j / 4].values[j % 4] += of_a[i].values[k] * of_b[j / 4].values[j % 4];
          }
        }
      }
    }
  }

  // Four neighbouring threads form a square, so that pairs of them read the same shared memory.
  unsigned x_ = threadIdx.x % 2 + threadIdx.x / 4 % (patches / 2) * 2;
  unsigned y_ = threadIdx.x / 2 % 2 + threadIdx.x / (2 * patches) % (patches / 2) * 2;
  unsigned group_ = threadIdx.x / (patches * patches);
  Pack<4> sums_[patch][2]{};
};

/// Sets the tile of c whose corner is at `top` and `left`, or adds to it. `Width` is 4 only if all
/// three matrices are `in_fours`. A block needs a barrier between two calls.
template <unsigned Side, unsigned Width>
__device__ __forceinline__ void multiply_tile(const View& a, const View& b, const View& c,
                                              unsigned top, unsigned left, bool add) {
  Tile<Side, Width> tile;
  tile.compute(a, b, top, left);
  tile.store(c, top, left, add);
}

} // namespace unified_memory

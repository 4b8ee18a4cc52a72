// The row product. A lane holds four columns of four rows, so each x that it reads serves four
// rows.
#pragma once

#include "jacobi/gpu/warp.cuh"

namespace jacobi {

/// One lane's part of a tile.
struct Tile {
  float4 rows[band_rows];
};

/// The elements of x that go with a lane's four columns.
struct Columns {
  double2 low, high;
};

/// Bypasses L1, from which an entry would only push x. Unless `keep`, L2 evicts the entries first.
__device__ inline float4 load_entries(const float* address, [[maybe_unused]] bool keep) {
  float4 entries;
#if __CUDA_ARCH__ >= 800
  std::uint64_t normal = 0;
  std::uint64_t first = 0;
  asm("createpolicy.fractional.L2::evict_normal.b64 %0;" : "=l"(normal));
  asm("createpolicy.fractional.L2::evict_first.b64 %0;" : "=l"(first));
  asm volatile("ld.global.nc.L1::no_allocate.L2::cache_hint.v4.f32 {%0, %1, %2, %3}, [%4], %5;"
               : "=f"(entries.x), "=f"(entries.y), "=f"(entries.z), "=f"(entries.w)
               : "l"(address), "l"(keep ? normal : first));
#else
  asm volatile("ld.global.nc.L1::no_allocate.v4.f32 {%0, %1, %2, %3}, [%4];"
               : "=f"(entries.x), "=f"(entries.y), "=f"(entries.z), "=f"(entries.w)
               : "l"(address));
#endif
  return entries;
}

__device__ inline Tile load_tile(const DeviceProblem& problem, unsigned band, unsigned strip) {
  // The tiles that stay in L2 are spread evenly, so that hits overlap with reads from memory.
  const bool keep =
      (band * problem.strips() + strip) * problem.l2_share % l2_whole < problem.l2_share;
  const float* row = problem.matrix + std::size_t{band} * band_rows * problem.pitch +
                     (strip * strip_columns + lane_index() * 4);
  Tile tile;
#pragma unroll
  for (float4& part : tile.rows) {
    part = load_entries(row, keep);
    row += problem.pitch;
  }
  return tile;
}

/// What undoes `widen`'s scaling: the difference between the two formats' exponent biases.
inline constexpr double widened_unit = 0x1p896;

/// Exactly `value / widened_unit`, by moving the float's fields to their places in a double. The
/// conversion instruction has a quarter of the multiplier's rate. Volatile, or the compiler would
/// widen a resident tile once and spill it.
__device__ inline double widen(float value) {
  int low = 0;
  int high = 0;
  asm volatile("shl.b32 %0, %2, 29; shr.s32 %1, %2, 3;"
               : "=&r"(low), "=r"(high)
               : "r"(__float_as_int(value)));
  return __hiloint2double(high & ~(7 << 28), low); // Clears the copies of the sign.
}

/// The products of a band's rows with x, spread over a warp.
class BandProduct {
public:
  __device__ void add(const Tile& tile, const Columns& x) {
#pragma unroll
    for (unsigned r = 0; r < band_rows; ++r) {
      sums_[r] = fma(widen(tile.rows[r].x), x.low.x, sums_[r]);
      sums_[r] = fma(widen(tile.rows[r].y), x.low.y, sums_[r]);
      sums_[r] = fma(widen(tile.rows[r].z), x.high.x, sums_[r]);
      sums_[r] = fma(widen(tile.rows[r].w), x.high.y, sums_[r]);
    }
  }

  /// The row whose total this lane gets, and whether it is the first lane to get it.
  __device__ static unsigned row() { return lane_index() / lanes_per_row; }
  __device__ static bool leads_row() { return lane_index() % lanes_per_row == 0; }

  /// Partners trade the rows that they give up, which takes 6 exchanges rather than 20.
  [[nodiscard]] __device__ double total() const {
    const double even = trade(sums_[0], sums_[2], 2 * lanes_per_row);
    const double odd = trade(sums_[1], sums_[3], 2 * lanes_per_row);
    return warp_sum<lanes_per_row>(trade(even, odd, lanes_per_row)) * widened_unit;
  }

private:
  static constexpr unsigned lanes_per_row = warp_size / band_rows;

  /// Of two partners, the lower lane gets their sum of `first` and the upper that of `second`.
  __device__ static double trade(double first, double second, unsigned distance) {
    const bool upper = (lane_index() & distance) != 0;
    return (upper ? second : first) + from_partner(upper ? first : second, distance);
  }

  double sums_[band_rows] = {};
};

} // namespace jacobi

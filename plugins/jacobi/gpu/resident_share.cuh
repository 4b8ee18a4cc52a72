// One warp's share of a block's rows: a run of tiles, counted along each band in turn. The first
// stay in registers, the next in shared memory, and the rest are read in every iteration.
#pragma once

#include "jacobi/gpu/tile.cuh"

namespace jacobi {

inline constexpr unsigned resident_warps = 16;
inline constexpr unsigned register_tiles = 3; // Of 16 registers each; a thread has 128.
inline constexpr unsigned tiles_in_flight = 2;

/// A tile in shared memory, laid out without bank conflicts.
struct SharedTile {
  float4 rows[band_rows][warp_size];
};

/// How the matrix is dealt out.
struct Layout {
  unsigned block_bands;
  unsigned warp_tiles;
  unsigned shared_tiles; ///< Of each warp.

  /// A warp's part of a band's products has the slot `band + warp`, which no other pair uses.
  [[nodiscard]] CUASSAY_HOST_DEVICE unsigned parts() const {
    return (block_bands + resident_warps) * band_rows;
  }
};

/// A block's shared memory.
struct Workspace {
  SharedTile* tiles;
  double* x;
  double* parts;

  /// Each strip of x has its lanes' low pairs first and then their high pairs, so that a warp
  /// reads them without bank conflicts.
  [[nodiscard]] __device__ double& element(unsigned index) const {
    const unsigned column = index % strip_columns;
    return x[index - column + (column & 2U) * warp_size + column / 4 * 2 + column % 2];
  }
  [[nodiscard]] __device__ Columns columns(unsigned strip) const {
    const auto* pairs =
        reinterpret_cast<const double2*>(x) + (strip * 2 * warp_size + lane_index());
    return {pairs[0], pairs[warp_size]};
  }
};

/// The place of a tile among a block's.
struct Cursor {
  unsigned band;
  unsigned strip;

  __device__ static Cursor at(unsigned tile, unsigned strips) {
    return {tile / strips, tile % strips};
  }

  /// Gives the place before the move, as `++` after a variable does.
  __device__ Cursor advance(unsigned strips, bool backwards = false) {
    const Cursor before = *this;
    const unsigned move = backwards ? ~0U : 1U;
    strip += move;
    if (strip >= strips) *this = {band + move, backwards ? strips - 1 : 0};
    return before;
  }
};

/// Adds tiles to the warp's parts, with one sum over the lanes for each band that it enters.
class Accumulator {
public:
  __device__ Accumulator(const Workspace& workspace, unsigned band)
      : workspace_(workspace), band_(band) {}

  __device__ void add(const Tile& tile, const Cursor& place) {
    if (place.band != band_) {
      flush();
      band_ = place.band;
    }
    product_.add(tile, workspace_.columns(place.strip));
  }

  __device__ void flush() {
    const double total = product_.total();
    if (BandProduct::leads_row()) {
      workspace_.parts[(band_ + warp_index()) * band_rows + BandProduct::row()] += total;
    }
    product_ = {};
  }

private:
  Workspace workspace_;
  unsigned band_;
  BandProduct product_;
};

class Share {
public:
  __device__ Share(const DeviceProblem& problem, const Layout& layout, const Workspace& workspace)
      : problem_(problem), layout_(layout), workspace_(workspace),
        // The broadcast shows the compiler that a warp's branches never diverge.
        warp_(__shfl_sync(~0U, warp_index(), 0)) {
    const unsigned bands =
        min(layout.block_bands, (problem.n + band_rows - 1) / band_rows - first_band());
    const unsigned tiles = bands * problem.strips();
    const unsigned begin = min(warp_ * layout.warp_tiles, tiles);
    const unsigned count = min(layout.warp_tiles, tiles - begin);
    kept_ = min(count, register_tiles + layout.shared_tiles);
    streamed_ = count - kept_;
    first_ = Cursor::at(begin, problem.strips());

    Cursor cursor = first_;
#pragma unroll
    for (unsigned t = 0; t < register_tiles; ++t) registers_[t] = t < kept_ ? load(cursor) : Tile{};
    for (unsigned t = register_tiles; t < kept_; ++t) {
      const Tile tile = load(cursor);
#pragma unroll
      for (unsigned r = 0; r < band_rows; ++r) shared(t).rows[r][lane_index()] = tile.rows[r];
    }
  }

  /// Adds this share of the products with the workspace's x to its parts.
  __device__ void multiply(bool backwards) const {
    if (kept_ == 0) return;
    Accumulator accumulator(workspace_, first_.band);
    // Half of the warps stream first, so that the memory is busy while the others compute.
    const bool streams_first = warp_ >= resident_warps / 2;
#pragma unroll 1
    for (unsigned turn = 0; turn < (streamed_ == 0 ? 1 : 2); ++turn) {
      if (streamed_ != 0 && (turn == 0) == streams_first) {
        add_streamed(accumulator, backwards);
      } else {
        add_kept(accumulator);
      }
    }
    accumulator.flush();
  }

private:
  [[nodiscard]] __device__ unsigned first_band() const { return blockIdx.x * layout_.block_bands; }

  [[nodiscard]] __device__ SharedTile& shared(unsigned t) const {
    return workspace_.tiles[(t - register_tiles) * resident_warps + warp_];
  }

  __device__ Tile load(Cursor& cursor, bool backwards = false) const {
    const Cursor place = cursor.advance(problem_.strips(), backwards);
    return load_tile(problem_, first_band() + place.band, place.strip);
  }

  __device__ void add_kept(Accumulator& accumulator) const {
    Cursor cursor = first_;
#pragma unroll
    for (unsigned t = 0; t < register_tiles; ++t) {
      if (t == kept_) return;
      accumulator.add(registers_[t], cursor.advance(problem_.strips()));
    }
    for (unsigned t = register_tiles; t < kept_; ++t) {
      Tile tile;
#pragma unroll
      for (unsigned r = 0; r < band_rows; ++r) tile.rows[r] = shared(t).rows[r][lane_index()];
      accumulator.add(tile, cursor.advance(problem_.strips()));
    }
  }

  /// Alternate iterations run backwards, and so begin with the tiles that L2 still holds.
  __device__ void add_streamed(Accumulator& accumulator, bool backwards) const {
    const unsigned begin = warp_ * layout_.warp_tiles + kept_;
    Cursor cursor = Cursor::at(backwards ? begin + streamed_ - 1 : begin, problem_.strips());
    for (unsigned done = 0; done < streamed_; done += tiles_in_flight) {
      Tile tiles[tiles_in_flight];
      Cursor ahead = cursor;
#pragma unroll
      for (unsigned t = 0; t < tiles_in_flight; ++t) {
        tiles[t] = done + t < streamed_ ? load(ahead, backwards) : Tile{};
      }
#pragma unroll
      for (unsigned t = 0; t < tiles_in_flight; ++t) {
        if (done + t == streamed_) return;
        accumulator.add(tiles[t], cursor.advance(problem_.strips(), backwards));
      }
    }
  }

  const DeviceProblem& problem_;
  const Layout& layout_;
  Workspace workspace_;
  unsigned warp_;
  Cursor first_{};
  unsigned kept_ = 0;
  unsigned streamed_ = 0;
  Tile registers_[register_tiles];
};

} // namespace jacobi

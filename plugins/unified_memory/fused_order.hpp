// The order in which the fused kernel uploads its inputs and computes its output.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace unified_memory {

/// Beyond it arithmetic takes longer than the bus, and small tiles lose.
inline constexpr std::size_t largest_fused = 3200;

inline constexpr unsigned piece_rows = 16;
inline constexpr unsigned piece_columns = 64;
inline constexpr unsigned fused_side = 32;

/// What a warp uploads at a time. It is part of a panel: some rows of a, or some columns of b.
struct alignas(8) Piece {
  std::uint16_t row, column, panel;
  bool of_a;
};

/// A panel has arrived once so many of its pieces have.
struct Arrival {
  std::uint16_t panel, pieces;
};

/// A tile of c, and the panels that it reads.
struct alignas(16) Task {
  std::uint16_t row, column;
  Arrival of_a, of_b;
};

struct FusedOrder {
  std::vector<Piece> pieces;
  std::vector<Task> tasks;
  std::size_t panels = 0;
};

/// For n x n matrices, up to `largest_fused`.
FusedOrder fused_order(std::size_t n);

} // namespace unified_memory

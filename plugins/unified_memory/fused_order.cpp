#include "fused_order.hpp"

#include "schedule.hpp"

#include <algorithm>

namespace unified_memory {

namespace {

/// Calls `visit(row, column)` for the corner of each `height` x `width` part of a block.
template <class Visit>
void for_each_corner(const Block& block, std::size_t height, std::size_t width,
                     const Visit& visit) {
  for (std::size_t row = 0; row < block.height; row += height) {
    for (std::size_t column = 0; column < block.width; column += width) {
      visit(static_cast<std::uint16_t>(block.row + row),
            static_cast<std::uint16_t>(block.column + column));
    }
  }
}

} // namespace

// Rows of a and columns of b take turns, which allows the most of c for the bytes uploaded. b runs
// a sixth ahead, so that the thinner panels of a come last and leave little to do afterwards.
FusedOrder fused_order(std::size_t n) {
  FusedOrder order;
  std::vector<Arrival> of_a;
  std::vector<Arrival> of_b;
  for (std::size_t rows = 0, columns = 0; rows < n || columns < n; ++order.panels) {
    const bool is_a = columns == n || (rows < n && columns > rows + rows / 6);
    const std::size_t size = is_a ? std::min<std::size_t>(fused_side, n - rows)
                                  : std::min<std::size_t>(piece_columns, n - columns);
    Arrival& arrival = (is_a ? of_a : of_b).emplace_back();
    arrival.panel = static_cast<std::uint16_t>(order.panels);
    for_each_corner(is_a ? Block{rows, 0, size, n} : Block{0, columns, n, size}, piece_rows,
                    piece_columns, [&](std::uint16_t row, std::uint16_t column) {
                      order.pieces.push_back({row, column, arrival.panel, is_a});
                      ++arrival.pieces;
                    });
    for_each_corner(is_a ? Block{rows, 0, size, columns} : Block{0, columns, rows, size},
                    fused_side, fused_side, [&](std::uint16_t row, std::uint16_t column) {
                      order.tasks.push_back({row, column, of_a.at(row / fused_side),
                                             of_b.at(column / piece_columns)});
                    });
    (is_a ? rows : columns) += size;
  }
  return order;
}

} // namespace unified_memory

#include <cuassay/cuda/device.hpp>
#include <doctest/doctest.h>
#include <set>
#include <tuple>
#include <unified_memory/fused_order.hpp>

namespace {

using namespace unified_memory;
using cuassay::ceil_div;

/// Whether the pieces cover a and b, and the tasks c, each once.
bool covers_once(std::size_t n, const FusedOrder& order) {
  std::set<std::tuple<bool, unsigned, unsigned>> pieces;
  for (const auto& [row, column, panel, of_a] : order.pieces) {
    if (row >= n || column >= n || row % piece_rows != 0 || column % piece_columns != 0 ||
        panel >= order.panels || !pieces.emplace(of_a, row, column).second) {
      return false;
    }
  }
  std::set<std::pair<unsigned, unsigned>> tiles;
  for (const auto& [row, column, of_a, of_b] : order.tasks) {
    if (row >= n || column >= n || row % fused_side != 0 || column % fused_side != 0 ||
        !tiles.emplace(row, column).second) {
      return false;
    }
  }
  return pieces.size() == 2 * ceil_div(n, piece_rows) * ceil_div(n, piece_columns) &&
         tiles.size() == ceil_div(n, fused_side) * ceil_div(n, fused_side);
}

/// Whether each task waits for every piece that it reads, and for a count that will be reached.
bool waits_for_its_inputs(std::size_t n, const FusedOrder& order) {
  std::vector<std::vector<Piece>> panels(order.panels);
  for (const Piece& piece : order.pieces) panels.at(piece.panel).push_back(piece);
  for (const auto& [row, column, of_a, of_b] : order.tasks) {
    std::size_t left = 0;
    for (const Piece& piece : panels.at(of_a.panel)) {
      if (piece.of_a && piece.row >= row && piece.row < row + fused_side) ++left;
    }
    std::size_t right = 0;
    for (const Piece& piece : panels.at(of_b.panel)) {
      if (!piece.of_a && piece.column / piece_columns == column / piece_columns) ++right;
    }
    const std::size_t height = std::min<std::size_t>(fused_side, n - row);
    if (left != ceil_div(height, piece_rows) * ceil_div(n, piece_columns) ||
        right != ceil_div(n, piece_rows) || of_a.pieces != panels[of_a.panel].size() ||
        of_b.pieces != panels[of_b.panel].size()) {
      return false;
    }
  }
  return true;
}

} // namespace

TEST_CASE("the fused kernel's order covers the product, each tile after its inputs") {
  std::vector<std::size_t> sizes{1023, 1024, 1025, largest_fused - 1, largest_fused};
  for (std::size_t n = 1; n <= 520; ++n) sizes.push_back(n);
  for (const std::size_t n : sizes) {
    CAPTURE(n);
    const FusedOrder order = fused_order(n);
    REQUIRE(covers_once(n, order));
    REQUIRE(waits_for_its_inputs(n, order));
  }
}

#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace unified_memory {

/// A way to cut up the product.
struct Cut {
  unsigned a_panels = 1; // Always of rows.
  unsigned b_panels = 1; // Of columns; with a head, of rows.
  /// The share of a that is uploaded first, and multiplied by each panel of b as that arrives.
  double head = 0;
  /// Panel i of p ends at (i / p)^taper of the way. Below 1, later panels are thinner, which
  /// shortens what is left to do once the upload has ended.
  double taper = 1;
  /// In this many last steps the kernel writes straight to host memory, which is slower by the
  /// byte but has no copy to start.
  unsigned direct = 0;

  [[nodiscard]] std::string name() const;
};

struct Block {
  std::size_t row, column, height, width;
};

/// Uploading a panel lets the terms from `first_term` to `end_term` be added to a block of c.
/// The first step's block is empty.
struct Step {
  bool of_a;
  Block panel;
  Block product;
  std::size_t first_term, end_term;
};

/// The cuts that may be the fastest for n x n matrices.
std::vector<Cut> cuts_to_try(std::size_t n);

std::vector<Step> schedule(std::size_t n, const Cut& cut);

} // namespace unified_memory

#pragma once

#include <cstddef>
#include <vector>

namespace unified_memory {

/// A way to cut up the product.
struct Cut {
  unsigned row_panels;    // Of a.
  unsigned column_panels; // Of b.
  /// Panel i of p ends at n (i / p)^taper. Below 1, later panels are thinner, which shortens what
  /// is left to do once the upload has ended.
  double taper = 1;
  /// The kernel writes c straight to host memory: slower by the byte, but with no copy to start.
  bool direct = false;
};

struct Block {
  std::size_t row, column, height, width;

  bool operator==(const Block&) const = default;
};

/// Uploading one panel lets one more block of c be computed; an empty one for the first panel.
struct Step {
  bool of_a;
  Block panel;
  Block product;
};

/// The cuts that may be the fastest for n x n matrices.
std::vector<Cut> cuts_to_try(std::size_t n);

/// Keeps the finished part of c near to a square, which is the most for the bytes uploaded.
std::vector<Step> schedule(std::size_t n, const Cut& cut);

} // namespace unified_memory

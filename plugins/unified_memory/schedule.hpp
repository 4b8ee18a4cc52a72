#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace unified_memory {

enum class Part { a_rows, b_columns, b_rows };

/// The next piece of an input to upload.
struct Panel {
  Part part;
  unsigned share; // In 32nds of n.
  /// The kernel writes this panel's block of c straight to host memory, which is slower by the byte
  /// but has no copy to start.
  bool direct = false;
};

/// A way to cut up the inputs.
struct Cut {
  /// In the order of their upload. The rows of b follow one panel of a, with no other among them,
  /// and each adds its terms to that panel's rows of c.
  std::vector<Panel> panels;
  /// Whether two blocks of c may be computed at once.
  bool two_lanes = false;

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
  bool direct;
};

/// The cuts that may be the fastest for n x n matrices.
std::vector<Cut> cuts_to_try(std::size_t n);

std::vector<Step> schedule(std::size_t n, const std::vector<Panel>& panels);

} // namespace unified_memory

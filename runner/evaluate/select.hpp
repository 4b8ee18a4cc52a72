#pragma once

#include "scenario/scenario.hpp"

namespace cuassay {

/// Applies a step's `select` to rows that stream past, keeping only what is needed to choose.
class Selector {
public:
  /// The step must have `select`.
  explicit Selector(const Step& step);

  /// Rows come in plan order. Only those that are `ok` and have the column can be selected.
  void offer(std::size_t index, const Row& row);
  /// Ascending.
  [[nodiscard]] std::vector<std::size_t> selected() const;
};

} // namespace cuassay

#pragma once

#include "scenario/scenario.hpp"

#include <map>

namespace cuassay {

/// Applies a step's `select` to rows that stream past, keeping only what is needed to choose.
class Selector {
public:
  /// The step must have `select`, and outlive this.
  explicit Selector(const Step& step);

  /// Rows come in plan order. Only those that are `ok` and have the column can be selected.
  void offer(std::size_t index, const Row& row);
  /// Ascending.
  [[nodiscard]] std::vector<std::size_t> selected() const;

private:
  struct Candidate {
    Value score;
    std::size_t index;
  };

  const Step* step_;
  std::map<Values, std::vector<Candidate>> best_; ///< By the values of `per`; the worst on top.
};

/// For each row of a finished step whose `select` chose none: an `ok` row's `reason` says why.
void explain_empty_selection(const Step& step, Row& row);

} // namespace cuassay

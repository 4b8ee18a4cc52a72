#pragma once

#include "scenario/bindings.hpp"

namespace cuassay {

/// Every combination of a step's values, before `where` and merging. It has one block for each
/// choice of rows from the steps that give it parameters.
class Grid {
public:
  Grid() = default;
  /// Throws a Mistake.
  Grid(const Step& step, const LaneContext& context);

  [[nodiscard]] std::size_t size() const { return ends_.empty() ? 0 : ends_.back(); }
  [[nodiscard]] std::size_t block_of(std::size_t position) const;
  /// False if no two positions can hold the same values.
  [[nodiscard]] bool may_repeat() const { return may_repeat_; }
  /// Sets the parameters that are neither fixed nor computed.
  void fill(std::size_t position, Values& point) const;

private:
  void add_block(const Step& step, const Tables& tables);
  std::shared_ptr<const Sequence> values_of(const List& list, const Step& step,
                                            const Tables& tables);

  std::shared_ptr<const Sweep> sweep_;
  std::vector<std::size_t> ends_; ///< One past each block's last position.
  Values deferred_;               ///< For each block, the value of each Sweep::deferred.
  std::vector<std::shared_ptr<const Sequence>> lists_; ///< For each block, each list's values.
  std::size_t values_ = 0;                             ///< Counted against value_limit.
  bool may_repeat_ = false;
};

} // namespace cuassay

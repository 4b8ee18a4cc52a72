#pragma once

#include "plan/grid.hpp"

namespace cuassay {

/// The points of one step on one lane, in plan order, all different. They are computed on demand,
/// so a plan takes at most a few bytes a point. The step must outlive it.
class StepPlan {
public:
  /// A fault that depends on results or on the device does not throw: it becomes the obstacle.
  StepPlan(const Scenario& scenario, const Step& step, const LaneContext& context);
  /// For a step that is_known_early. Throws a Mistake.
  explicit StepPlan(const Step& step);

  /// Why the step has no points: a `skipped`, `blocked` or `error` record, shown as its one row.
  [[nodiscard]] const std::optional<Record>& obstacle() const;

  [[nodiscard]] std::size_t size() const;
  /// Every parameter, in declared order and of its declared type.
  [[nodiscard]] Values point(std::size_t index) const;
  /// The same, reusing the memory of `values`.
  void fill(std::size_t index, Values& values) const;
  /// The point that this one is measured against: itself for a baseline, none outside any group.
  [[nodiscard]] std::optional<std::size_t> baseline_of(std::size_t index) const;
  /// The same, but none for a baseline, which is measured alone.
  [[nodiscard]] std::optional<std::size_t> partner_of(std::size_t index) const;
  /// Groups are numbered from 0 without gaps, in order of first appearance.
  [[nodiscard]] std::size_t group_of(std::size_t index) const;
  /// Numbers the choice of earlier steps' rows that first gave this point.
  [[nodiscard]] std::size_t combination_of(std::size_t index) const;
  /// How many points there were before `where` and merging.
  [[nodiscard]] std::size_t candidates() const { return grid_.size(); }

private:
  void expand(const SourceText& origin, const LaneContext& context);
  void keep_points(const LaneContext& context);
  void compute(const Tables& tables, Values& point) const;
  void form_groups(const Tables& tables);
  [[nodiscard]] std::size_t position_of(std::size_t index) const;

  const Step* step_;
  LaneContext context_; ///< A copy, if Sweep::computed needs it.
  std::optional<Record> obstacle_;
  Grid grid_;
  std::size_t size_ = 0;
  std::vector<std::uint32_t> kept_; ///< Positions in the grid; empty if it is kept whole.
  std::vector<std::uint32_t> baselines_, groups_; ///< For each point, if the step has a baseline.
};

/// Whether a step's points depend on neither results nor the device.
bool is_known_early(const Step& step);

/// Each step's plan, or none where that depends on results or the device.
using EarlyPlans = std::vector<std::optional<StepPlan>>;

/// Expands all that is known before anything runs, and throws InputError for what is wrong with it.
EarlyPlans check_plan(const Scenario& scenario);

} // namespace cuassay

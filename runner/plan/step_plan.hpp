#pragma once

#include "scenario/context.hpp"
#include "scenario/scenario.hpp"

namespace cuassay {

/// The points of one step on one lane, in plan order, all different. They are computed on demand,
/// so a plan takes at most a few bytes a point.
class StepPlan {
public:
  /// A fault that depends on results or on the device does not throw: it becomes the obstacle.
  StepPlan(const Scenario& scenario, const Step& step, const LaneContext& context);

  /// Why the step has no points: a `skipped`, `blocked` or `error` record, shown as its one row.
  [[nodiscard]] const std::optional<Record>& obstacle() const;

  [[nodiscard]] std::size_t size() const;
  /// Every parameter, in declared order and of its declared type.
  [[nodiscard]] Values point(std::size_t index) const;
  /// The point that this one is measured against: itself for a baseline, none outside any group.
  [[nodiscard]] std::optional<std::size_t> baseline_of(std::size_t index) const;
  /// Groups are numbered from 0 without gaps, in order of first appearance.
  [[nodiscard]] std::size_t group_of(std::size_t index) const;
};

/// Expands all that is known before anything runs, and throws InputError for what is wrong with
/// it. Gives each step's number of points, or none where that depends on results or the device.
std::vector<std::optional<std::size_t>> check_plan(const Scenario& scenario);

} // namespace cuassay

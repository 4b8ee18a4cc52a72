#include "plan/pending.hpp"

namespace cuassay {

std::vector<std::uint32_t> pending_points(const StepPlan& plan, Share share, std::uint32_t repeat,
                                          bool retry, const Recorded& recorded) {
  const auto is_pending = [&](std::size_t point) {
    if (repeat > 0 && recorded(point, repeat - 1) != Status::ok) return false;
    const std::optional<Status> status = recorded(point, repeat);
    return !status || (retry && is_failure(*status));
  };
  std::vector<std::uint32_t> pending;
  std::vector<bool> considered(plan.size());
  for (std::size_t index = 0; index < plan.size(); ++index) {
    if (plan.group_of(index) % share.count != share.index) continue;
    for (const std::size_t point : {plan.baseline_of(index).value_or(index), index}) {
      if (!considered[point] && is_pending(point)) {
        pending.push_back(static_cast<std::uint32_t>(point));
      }
      considered[point] = true;
    }
  }
  return pending;
}

} // namespace cuassay

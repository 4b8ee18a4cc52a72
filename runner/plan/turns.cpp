#include "plan/turns.hpp"

#include <algorithm>

namespace cuassay {

Turns plan_turns(const StepPlan& plan, Share share, std::uint32_t repeat, bool retry,
                 const Recorded& recorded) {
  const auto duty_in = [&](std::size_t point) {
    if (repeat > 0 && recorded(point, repeat - 1) != Status::ok) return Duty::sit_out;
    const std::optional<Status> status = recorded(point, repeat);
    if (!status || (retry && is_failure(*status))) return Duty::measure;
    return status == Status::ok ? Duty::accompany : Duty::sit_out;
  };
  Turns turns;
  std::vector<bool> considered(plan.size());
  for (std::size_t index = 0; index < plan.size(); ++index) {
    if (plan.group_of(index) % share.count != share.index) continue;
    for (const std::size_t point : {plan.baseline_of(index).value_or(index), index}) {
      if (!considered[point]) turns.push_back({static_cast<std::uint32_t>(point), duty_in(point)});
      considered[point] = true;
    }
  }
  return turns;
}

void drop_idle_rounds(std::span<Turns> lanes) {
  std::vector<bool> is_needed;
  for (const Turns& turns : lanes) {
    is_needed.resize(std::max(is_needed.size(), turns.size()));
    for (std::size_t round = 0; round < turns.size(); ++round) {
      if (turns[round].duty == Duty::measure) is_needed[round] = true;
    }
  }
  for (Turns& turns : lanes) {
    std::size_t kept = 0;
    for (std::size_t round = 0; round < turns.size(); ++round) {
      if (is_needed[round]) turns[kept++] = turns[round];
    }
    turns.resize(kept);
  }
}

} // namespace cuassay

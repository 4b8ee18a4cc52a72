#pragma once

#include "model/share.hpp"
#include "plan/step_plan.hpp"

#include <functional>
#include <span>

namespace cuassay {

/// The status on record for one repeat of a point, if there is one.
using Recorded = std::function<std::optional<Status>(std::size_t point, std::uint32_t repeat)>;

/// What a lane does about one repeat of a point. The last two matter only to lanes in lockstep.
enum class Duty : std::uint8_t {
  measure,   ///< Its earlier repeats were `ok`, and this one has no record or a failure to retry.
  accompany, ///< It is `ok` already. It runs as load for the other lanes, and nothing is kept.
  sit_out,   ///< It cannot run here.
};

struct Turn {
  std::uint32_t point;
  Duty duty;

  bool operator==(const Turn&) const = default;
};

using Turns = std::vector<Turn>;

/// One for each point of a share, in plan order but for each baseline coming before the rest of
/// its group.
Turns plan_turns(const StepPlan& plan, Share share, std::uint32_t repeat, bool retry,
                 const Recorded& recorded);

/// Lanes in lockstep take their nth turns together. This removes each such round in which none of
/// them measures, so that the other rounds pair the same points whatever is on record.
void drop_idle_rounds(std::span<Turns> lanes);

} // namespace cuassay

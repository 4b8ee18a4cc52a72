#pragma once

#include "model/share.hpp"
#include "plan/step_plan.hpp"

#include <functional>

namespace cuassay {

/// The status on record for one repeat of a point, if there is one.
using Recorded = std::function<std::optional<Status>(std::size_t point, std::uint32_t repeat)>;

/// The points of a share that still need this repeat, in plan order but for each baseline coming
/// before the rest of its group. A point needs it if all its earlier repeats were `ok`, and this
/// one has no record, or a failure that is to be retried.
std::vector<std::uint32_t> pending_points(const StepPlan& plan, Share share, std::uint32_t repeat,
                                          bool retry, const Recorded& recorded);

} // namespace cuassay

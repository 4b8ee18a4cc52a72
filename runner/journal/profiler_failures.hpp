// A profiler judges all that a worker did, so its failure belongs to a step and not to a point.
#pragma once

#include "journal/entry.hpp"
#include "system/file.hpp"

namespace cuassay {

/// The first failure of a step on a lane is the one that is kept.
void record_profiler_failure(const fs::path& folder, std::string_view step, LaneId lane,
                             std::string_view cause);

std::optional<std::string> profiler_failure(const fs::path& folder, std::string_view step,
                                            LaneId lane);

/// The cause of one failure, of whichever step and lane.
std::optional<std::string> any_profiler_failure(const fs::path& folder);

} // namespace cuassay

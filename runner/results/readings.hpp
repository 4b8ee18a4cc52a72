#pragma once

#include "evaluate/compare_readings.hpp"
#include "results/stored_run.hpp"

namespace cuassay {

/// Every row of the runs, ready for compare_runs or rank_lanes. The runs must outlive it.
compare::Readings read_metric(std::span<const StoredRun> runs, const std::string& metric);

} // namespace cuassay

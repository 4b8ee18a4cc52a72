#pragma once

#include "execute/execute.hpp"
#include "model/error.hpp"

namespace cuassay {

/// Writes a run's CSV files from its journal, and prints its tables and verdict.
ExitCode present_results(const StoredRun& run);

/// Executes an assignment and presents the results. If it is stopped, says how to go on.
ExitCode finish_run(StoredRun& run, const Assignment& assignment, MachineProbe& probe);
/// The same for a run with nothing left to execute.
ExitCode finish_run(const StoredRun& run);

} // namespace cuassay

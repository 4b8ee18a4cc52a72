#pragma once

#include "cli/load_scenario.hpp"
#include "results/stored_run.hpp"

namespace cuassay {

/// A run that has been checked, and is not on disk yet.
struct NewRun {
  StoredRun run; ///< Its manifest has no sites.
  std::string scenario_bytes;
};

/// Throws InputError for anything wrong with the options or the scenario.
NewRun prepare_run(const RunOptions& options, const Texts& command_line);

} // namespace cuassay

#pragma once

#include "execute/probe.hpp"
#include "model/share.hpp"
#include "results/stored_run.hpp"

namespace cuassay {

/// One process's part of a run.
struct Assignment {
  std::uint32_t site = 0;
  Share share;
  std::vector<std::size_t> steps; ///< Positions; empty for all.
  bool retry = false;
};

/// Runs the pending points of an assignment, for which the caller holds lock_share. Running,
/// resuming and a cluster's tasks are all this. Throws InputError before anything runs,
/// Interrupted, or a write error.
void execute(StoredRun& run, const Assignment& assignment, MachineProbe& probe);

} // namespace cuassay

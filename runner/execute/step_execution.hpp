#pragma once

#include "execute/disk_guard.hpp"
#include "execute/execute.hpp"
#include "execute/succession.hpp"
#include "journal/journal_writer.hpp"
#include "results/lane_results.hpp"

namespace cuassay {

/// What the steps of one `execute` share.
struct Execution {
  const StoredRun& run;
  const Assignment& assignment;
  MachineProbe& probe;
  Ledger& ledger;
  DiskGuard& disk;
  Features without = 0;
  std::vector<LaneResults> lanes;
  std::vector<JournalWriter> journals; ///< One for each lane.
  Succession succession;
};

/// Every repeat of one step's pending points, on each lane in turn or on all together.
void execute_step(Execution& execution, std::size_t position);

} // namespace cuassay

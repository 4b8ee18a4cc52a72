#include "execute/execute.hpp"

#include "execute/admission.hpp"
#include "execute/features.hpp"
#include "execute/log.hpp"
#include "execute/step_execution.hpp"
#include "model/format.hpp"
#include "system/installation.hpp"

#include <algorithm>

namespace cuassay {

void execute(StoredRun& run, const Assignment& assignment, MachineProbe& probe) {
  const Features without = run.manifest.without | switched_off({});
  const std::vector<Lane> lanes = admit(run, assignment.site, probe.machine());
  open_log(run.folder / "run.log");
  log(formatted("cuassay {} on {}, share {} of {}", installation().version, probe.machine().host,
                assignment.share.index, assignment.share.count));

  Ledger ledger(run.folder);
  DiskGuard disk(run.folder, lanes.size());
  Execution execution{run, assignment, probe, ledger, disk, without};
  for (const Lane& lane : lanes) execution.journals.emplace_back(run.folder, lane.origin);
  // Plans may use `device`, so they rest on the machine that the site began on, as readers' do.
  const Machine& first = *run.manifest.sites[assignment.site].machine;
  for (Lane& lane : lanes_on(first, assignment.site, run.manifest.devices)) {
    execution.lanes.emplace_back(run, std::move(lane), ledger);
  }
  for (std::size_t position = 0; position < run.scenario.steps.size(); ++position) {
    if (assignment.steps.empty() || std::ranges::contains(assignment.steps, position)) {
      execute_step(execution, position);
    }
  }
  for (JournalWriter& journal : execution.journals) journal.sync();
}

} // namespace cuassay

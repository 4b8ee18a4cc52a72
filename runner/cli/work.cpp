#include "cli/commands.hpp"
#include "cli/finish_run.hpp"
#include "cluster/refusals.hpp"
#include "cluster/slurm.hpp"
#include "execute/progress.hpp"
#include "journal/run_folder.hpp"
#include "model/format.hpp"
#include "results/lane_results.hpp"
#include "system/interrupt.hpp"

namespace cuassay {

ExitCode work_command(const WorkOptions& options) {
  StoredRun run = open_run(options.folder);
  if (!options.site && !options.level) {
    const ExitCode code = present_results(run);
    const Texts refusals = read_refusals(run.folder);
    for (const std::string& reason : refusals) tell("A job stopped: " + reason);
    if (!unfinished_sites(run, false).empty()) {
      tell(formatted("Some work never reported; the jobs' output is in {}. To finish it: {}",
                     jobs_folder(run.folder).string(), submit_again(run.folder)));
    }
    return refusals.empty() ? code : ExitCode::failure;
  }

  Assignment assignment{.site = options.site.value_or(0)};
  if (options.level) {
    assignment.share = {array_task(), std::max(run.manifest.shards, 1U)};
    assignment.steps = dependency_levels(run.scenario).at(*options.level);
  }
  try {
    const Descriptor lock = lock_share(run.folder, assignment.site, assignment.share);
    MachineProbe probe;
    catch_interrupts();
    execute(run, assignment, probe);
  } catch (const std::runtime_error& error) {
    leave_refusal(run.folder, error.what());
    throw;
  }
  return ExitCode::success;
}

} // namespace cuassay

#include "cli/commands.hpp"
#include "cli/finish_run.hpp"
#include "execute/admission.hpp"
#include "execute/progress.hpp"
#include "journal/run_folder.hpp"
#include "model/format.hpp"
#include "results/lane_results.hpp"
#include "system/interrupt.hpp"

#include <algorithm>

namespace cuassay {

namespace {

/// A run on named nodes can go on only where it was meant to run.
std::uint32_t local_site(const StoredRun& run, const std::string& host) {
  const std::vector<Site>& sites = run.manifest.sites;
  const auto here = std::ranges::find_if(sites, [&](const Site& site) {
    return site.node.empty() || site.node == host || (site.machine && site.machine->host == host);
  });
  if (here == sites.end()) {
    throw InputError(
        formatted("{} belongs to other nodes than {}: submit it again", run.folder.string(), host));
  }
  return static_cast<std::uint32_t>(here - sites.begin());
}

/// Also clears up after a kill, where no other site can be writing.
Descriptor take_over(const StoredRun& run, std::uint32_t site) {
  Descriptor lock = lock_share(run.folder, site, {});
  if (run.manifest.sites.size() == 1) {
    remove_drafts(run.folder);
    remove_drafts(run.folder / "samples");
    for (const Step& step : run.scenario.steps) remove_scratch_folders(run.folder, step.id);
  }
  catch_interrupts();
  return lock;
}

} // namespace

ExitCode resume_command(const ResumeOptions& options) {
  StoredRun run = open_run(options.folder);
  require_utf8(fs::absolute(run.folder));
  refuse_edited_scenario(run.folder);
  if (unfinished_sites(run, options.retry).empty()) {
    // The journal is all that this takes: no plugin, no GPU and no particular host.
    const Descriptor lock = take_over(run, 0);
    tell("Nothing is left to measure; writing the CSV files again.");
    return finish_run(run);
  }
  refuse_lost_directory(run);
  MachineProbe probe;
  const Assignment assignment{.site = local_site(run, probe.machine().host),
                              .retry = options.retry};
  const Descriptor lock = take_over(run, assignment.site);
  return finish_run(run, assignment, probe);
}

} // namespace cuassay

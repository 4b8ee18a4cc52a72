#include "cli/finish_run.hpp"
#include "cli/new_run.hpp"
#include "cluster/refusals.hpp"
#include "cluster/slurm.hpp"
#include "execute/admission.hpp"
#include "execute/progress.hpp"
#include "journal/run_folder.hpp"
#include "model/format.hpp"
#include "report/text_table.hpp"
#include "results/lane_results.hpp"
#include "system/clock.hpp"
#include "system/interrupt.hpp"

#include <algorithm>
#include <numeric>

namespace cuassay {

namespace {

constexpr int silences_allowed = 30;

NewRun prepare(const SubmitOptions& options, const Texts& command_line) {
  if ((options.shards == 0) == options.nodes.empty()) {
    throw InputError("submit needs either --shards N or --nodes LIST");
  }
  NewRun fresh = prepare_run(options.run, command_line);
  Manifest& manifest = fresh.run.manifest;
  manifest.shards = options.shards;
  if (options.shards == 0) {
    for (std::string& node : expand_nodes(options.nodes))
      manifest.sites.push_back({std::move(node)});
  } else if (manifest.devices.size() == 1) {
    manifest.sites.emplace_back();
  } else {
    throw InputError("each shard uses one GPU: for several GPUs a node, use --nodes");
  }
  return fresh;
}

StoredRun reopen(const SubmitOptions& options) {
  const RunOptions& run = options.run;
  const ScenarioOptions& scenario = run.scenario;
  if (options.shards != 0 || !options.nodes.empty() || !run.output.empty() ||
      !run.profile.empty() || !run.without.empty() || run.devices != RunOptions{}.devices ||
      !scenario.sweep.empty() || !scenario.assignments.empty() || !scenario.steps.empty()) {
    throw InputError("a run that is submitted again keeps its options: give only --wait, --dry-run "
                     "and those for sbatch");
  }
  StoredRun stored = open_run(scenario.target);
  if (stored.manifest.shards == 0 && stored.manifest.sites.front().node.empty()) {
    throw InputError(formatted("{} is a local run: use `cuassay resume`", scenario.target));
  }
  refuse_edited_scenario(stored.folder);
  return stored;
}

void await(const fs::path& folder, const JobIds& jobs) {
  Ledger ledger(folder);
  std::string shown;
  const Stopwatch waiting;
  for (int silences = 0; silences < silences_allowed;) {
    // A cluster's controller is shared, so a long wait asks it less often.
    pause_for(std::clamp(waiting.seconds() / 20, 0.25, 30.0));
    const std::optional<Queue> queue = look_at_queue(jobs);
    silences = queue ? 0 : silences + 1;
    if (!queue) continue;
    if (queue->running + queue->waiting == 0) return;
    ledger.refresh();
    std::string line =
        formatted("{} recorded; {} running, {} waiting", counted(ledger.size(), "point"),
                  counted(queue->running, "task"), queue->waiting);
    if (queue->running == 0 && queue->reason != "None") line += formatted(" ({})", queue->reason);
    if (line != shown) tell(line);
    shown = std::move(line);
  }
  throw std::runtime_error("Slurm does not answer; the jobs may still be running");
}

ExitCode wait_and_present(const fs::path& folder, const JobIds& jobs) {
  try {
    await(folder, jobs);
  } catch (const Interrupted&) {
    tell("The jobs go on. To stop them: scancel " + joined(jobs, " "));
    throw;
  }
  return work_command({folder});
}

} // namespace

ExitCode submit_command(const SubmitOptions& options, const Texts& command_line) {
  const bool again = fs::exists(fs::path(options.run.scenario.target) / "run.json");
  const auto [run, scenario_bytes] =
      again ? NewRun{reopen(options)} : prepare(options, command_line);
  std::vector<std::uint32_t> sites(run.manifest.sites.size());
  std::ranges::iota(sites, 0);
  if (again) sites = unfinished_sites(run, false);
  if (again && !sites.empty()) { // Now, not after hours in the queue.
    refuse_changed_plugins(run);
    refuse_lost_directory(run);
  }
  const std::vector<Stage> stages = plan_jobs(run, sites, options.sbatch_options);

  const auto needs_gpu = [](const PluginFile& plugin) { return plugin.description.needs != 0; };
  if (std::ranges::any_of(run.manifest.plugins, needs_gpu) &&
      !asks_for_gpus(options.sbatch_options)) {
    tell("note: no GPU is asked of Slurm, and most clusters then give none; add -- --gpus=1");
  }
  if (options.dry_run) {
    print(describe_jobs(run.folder, stages));
    return ExitCode::success;
  }
  require_slurm("sbatch");
  catch_interrupts(); // All the jobs are submitted, or none.
  if (again) {
    // Refuses work that a job still holds.
    for (const std::uint32_t site : sites) lock_share(run.folder, site, {});
  } else {
    create_run_folder(run.folder, run.manifest, scenario_bytes);
  }
  clear_refusals(run.folder);
  const JobIds jobs = submit_jobs(run.folder, stages);
  tell(formatted("Submitted jobs {} for {}", joined(jobs), run.folder.string()));
  return options.wait ? wait_and_present(run.folder, jobs) : ExitCode::success;
}

} // namespace cuassay

#include "cluster/jobs.hpp"

#include "model/error.hpp"
#include "model/format.hpp"

#include <algorithm>

namespace cuassay {

namespace {

bool is_gpu_option(std::string_view word) {
  const std::string_view name = word.substr(0, word.find('='));
  return name.starts_with("-G") || name.starts_with("--gres") || name.starts_with("--gpu") ||
         (name.starts_with("--") && name.ends_with("-per-gpu"));
}

/// Writing CSV should not wait for, or hold, a GPU or a whole node.
Command without_gpus(const Command& options) {
  Command kept;
  for (std::size_t i = 0; i < options.size(); ++i) {
    const std::string& word = options[i];
    if (!is_gpu_option(word)) {
      if (!word.starts_with("--exclusive")) kept.push_back(word);
    } else if (word == "-G" || (word.starts_with("--") && !word.contains('='))) {
      ++i; // Its value.
    }
  }
  return kept;
}

void refuse_conflicts(const Command& options) {
  for (const std::string& word : options) {
    const std::string name = word.substr(0, word.find('='));
    if (name.starts_with("-a") || name == "--array" || name == "--wrap" || name == "--wait" ||
        name == "-W" || name == "--test-only") {
      throw InputError(formatted("sbatch's {} cannot be passed on: submit has --shards, --wait and "
                                 "--dry-run of its own",
                                 name));
    }
    if (name == "-Q" || name == "--quiet") {
      throw InputError(
          formatted("sbatch's {} cannot be passed on: it hides the jobs' numbers", name));
    }
    if (name.starts_with("-M") || name == "--cluster" || name == "--clusters") {
      throw InputError(formatted("sbatch's {} cannot be passed on: set SLURM_CLUSTERS, so that "
                                 "squeue and scancel follow",
                                 name));
    }
  }
}

} // namespace

bool asks_for_gpus(const Command& sbatch_options) {
  return std::ranges::any_of(sbatch_options, is_gpu_option);
}

std::vector<std::vector<std::size_t>> dependency_levels(const Scenario& scenario) {
  std::vector<std::vector<std::size_t>> levels;
  std::vector<std::size_t> depths;
  for (const Step& step : scenario.steps) {
    std::size_t depth = 0;
    for (const std::size_t need : step.needs) depth = std::max(depth, depths[need] + 1);
    if (depth == levels.size()) levels.emplace_back();
    levels[depth].push_back(depths.size());
    depths.push_back(depth);
  }
  return levels;
}

std::vector<Stage> plan_jobs(const StoredRun& run, const std::vector<std::uint32_t>& sites,
                             const Command& sbatch_options) {
  refuse_conflicts(sbatch_options);
  std::vector<Stage> stages;
  if (const std::uint32_t shards = run.manifest.shards; shards > 0 && !sites.empty()) {
    const std::size_t levels = dependency_levels(run.scenario).size();
    for (std::size_t level = 0; level < levels; ++level) {
      stages.emplace_back().jobs.push_back({.name = formatted("level-{}", level),
                                            .options = sbatch_options,
                                            .place = {formatted("--array=0-{}", shards - 1)},
                                            .work = {formatted("--level={}", level)}});
    }
  } else if (!sites.empty()) {
    Stage& stage = stages.emplace_back();
    for (const std::uint32_t site : sites) {
      const std::string& node = run.manifest.sites.at(site).node;
      stage.jobs.push_back({.name = node,
                            .options = sbatch_options,
                            .place = {"--nodelist=" + node},
                            .work = {formatted("--site={}", site)}});
    }
  }
  stages.emplace_back().jobs.push_back({"results", without_gpus(sbatch_options)});
  return stages;
}

} // namespace cuassay

#pragma once

#include "results/stored_run.hpp"
#include "system/process.hpp"

namespace cuassay {

/// Jobs that may run at once. A stage starts when every job of the one before has ended.
struct Stage {
  struct Job {
    std::string name;
    Command options; ///< The user's, for sbatch.
    Command place;   ///< Ours: the array or the node.
    Command work;    ///< The arguments of `cuassay work`.
  };
  std::vector<Job> jobs;
};

/// Steps by depth: each needs only steps of earlier levels.
std::vector<std::vector<std::size_t>> dependency_levels(const Scenario& scenario);

/// For the given sites: an array for each level of a pooled run, or else a job each. Then the
/// job that writes the CSV. Throws InputError for an sbatch option that would break them.
std::vector<Stage> plan_jobs(const StoredRun& run, const std::vector<std::uint32_t>& sites,
                             const Command& sbatch_options);

/// Whether any of these sbatch options concerns GPUs.
bool asks_for_gpus(const Command& sbatch_options);

} // namespace cuassay

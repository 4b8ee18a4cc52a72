#pragma once

#include "cluster/jobs.hpp"

namespace cuassay {

using JobIds = std::vector<std::string>;

/// Throws InputError unless this one of Slurm's commands is installed.
void require_slurm(const std::string& program);

/// The names in a host list such as `gpu[01-04],spare`. Throws InputError.
std::vector<std::string> expand_nodes(const std::string& list);

/// Within a run's folder: the jobs' script, output and refusals.
fs::path jobs_folder(const fs::path& run_folder);

/// The command that submits what is left of a run.
std::string submit_again(const fs::path& run_folder);

/// The sbatch commands, a line each, with placeholders for the jobs' numbers.
std::string describe_jobs(const fs::path& run_folder, const std::vector<Stage>& stages);

/// Submits all the jobs or none. Throws InputError with what sbatch said.
JobIds submit_jobs(const fs::path& run_folder, const std::vector<Stage>& stages);

struct Queue {
  std::size_t running = 0, waiting = 0;
  std::string reason; ///< Slurm's, for the first job that waits.
};

/// What is left of these jobs; none if the controller did not answer.
std::optional<Queue> look_at_queue(const JobIds& jobs);

/// This process's place in its job array. Throws InputError outside one.
std::uint32_t array_task();

} // namespace cuassay

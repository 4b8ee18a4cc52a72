#include "cluster/slurm.hpp"

#include "model/error.hpp"
#include "model/format.hpp"
#include "system/installation.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <sstream>

namespace cuassay {

namespace {

/// All text reaches the job as arguments.
constexpr std::string_view job_script = "#!/bin/sh\nexec \"$@\"\n";

Output ask_slurm(const Command& command) {
  require_slurm(command.front());
  Output output = capture(command);
  while (output.err.ends_with('\n')) output.err.pop_back();
  return output;
}

/// Slurm expands % in the whole path, even in the part that is the working directory. A backslash
/// anywhere turns that off, and must itself be doubled.
std::string output_pattern(const fs::path& folder, const std::string& name) {
  const std::string stem = jobs_folder(folder) / name;
  if (stem.contains('\\')) {
    return boost::replace_all_copy(stem, "\\", "\\\\") + ".log";
  }
  return boost::replace_all_copy(stem, "%", "%%") + "-%j.log";
}

/// The user's options may replace those before them, but not those that follow.
Command sbatch_command(const fs::path& run_folder, const Stage::Job& job, const JobIds& after) {
  const fs::path folder = fs::absolute(run_folder);
  Command command{"sbatch", "--job-name=cuassay-" + job.name, "--open-mode=append",
                  "--output=" + output_pattern(folder, job.name)};
  command.append_range(job.options);
  command.append_range(job.place);
  command.insert(command.end(), {"--nodes=1", "--parsable"});
  // afterok would wait for ever behind a failed task.
  if (!after.empty()) command.push_back("--dependency=afterany:" + joined(after, ":"));
  command.insert(command.end(),
                 {jobs_folder(folder) / "job.sh", installation().runner, "work", folder});
  command.append_range(job.work);
  return command;
}

/// `start` is given each job and those that it follows, and gives its number.
template <class Start>
void for_each_job(const std::vector<Stage>& stages, const Start& start) {
  JobIds before;
  for (const Stage& stage : stages) {
    JobIds started;
    started.reserve(stage.jobs.size());
    for (const Stage::Job& job : stage.jobs) started.push_back(start(job, before));
    before = std::move(started);
  }
}

} // namespace

void require_slurm(const std::string& program) {
  if (!is_installed(program)) {
    throw InputError(formatted("submit needs Slurm, and there is no {} in PATH", program));
  }
}

std::vector<std::string> expand_nodes(const std::string& list) {
  if (list.starts_with('-')) throw InputError(formatted("'{}' is not a list of nodes", list));
  const Output output = ask_slurm({"scontrol", "show", "hostnames", list});
  std::vector<std::string> nodes;
  std::istringstream lines(output.out);
  for (std::string node; lines >> node;) {
    if (!std::ranges::contains(nodes, node)) nodes.push_back(node);
  }
  if (!output.succeeded || nodes.empty()) {
    throw InputError(formatted("cannot read the nodes '{}': {}", list, output.err));
  }
  return nodes;
}

fs::path jobs_folder(const fs::path& run_folder) { return run_folder / "slurm"; }

std::string submit_again(const fs::path& run_folder) {
  return shell_text({"cuassay", "submit", run_folder, "--", "OPTIONS"});
}

std::string describe_jobs(const fs::path& run_folder, const std::vector<Stage>& stages) {
  std::string text;
  int count = 0;
  for_each_job(stages, [&](const Stage::Job& job, const JobIds& after) {
    std::string placeholder = formatted("JOB{}", ++count);
    text +=
        formatted("{}  # {}\n", shell_text(sbatch_command(run_folder, job, after)), placeholder);
    return placeholder;
  });
  return text;
}

JobIds submit_jobs(const fs::path& run_folder, const std::vector<Stage>& stages) {
  fs::create_directories(jobs_folder(run_folder));
  write_file(jobs_folder(run_folder) / "job.sh", job_script);
  JobIds jobs;
  for_each_job(stages, [&](Stage::Job job, const JobIds& after) {
    Output output = ask_slurm(sbatch_command(run_folder, job, after));
    if (!output.succeeded && job.options != stages.front().jobs.front().options) {
      // Some partitions take no job without a GPU, so the last one asks for what the others did.
      job.options = stages.front().jobs.front().options;
      output = ask_slurm(sbatch_command(run_folder, job, after));
    }
    if (output.succeeded) {
      return jobs.emplace_back(output.out.substr(0, output.out.find_first_of(";\n")));
    }
    // Last first, or cancelling one would release the next.
    Command cancel{"scancel"};
    cancel.insert(cancel.end(), jobs.rbegin(), jobs.rend());
    if (!jobs.empty()) ask_slurm(cancel);
    throw InputError(formatted("{}\nNo job is left queued. To try again: {}", output.err,
                               submit_again(run_folder)));
  });
  return jobs;
}

std::optional<Queue> look_at_queue(const JobIds& jobs) {
  const Output output = ask_slurm({"squeue", "--noheader", "--array", "--sort=i", "--format=%T %r",
                                   "--jobs=" + joined(jobs, ",")});
  // That is how squeue says that a lone job has been forgotten.
  if (!output.succeeded && !output.err.contains("Invalid job id")) return {};
  Queue queue;
  std::istringstream lines(output.out);
  for (std::string state, reason; lines >> state && std::getline(lines >> std::ws, reason);) {
    if (state != "PENDING") {
      ++queue.running;
    } else if (queue.waiting++ == 0) {
      queue.reason = reason;
    }
  }
  return queue;
}

std::uint32_t array_task() {
  const char* const task = std::getenv("SLURM_ARRAY_TASK_ID");
  if (!task) throw InputError("--level is for the tasks of a Slurm job array");
  return static_cast<std::uint32_t>(std::stoul(task));
}

} // namespace cuassay

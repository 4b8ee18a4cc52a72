// Each command's options and entry point. main.cpp alone knows how they are typed.
#pragma once

#include "model/error.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cuassay {

using Texts = std::vector<std::string>;

/// What `run`, `plan` and `submit` are asked to do.
struct ScenarioOptions {
  std::string target; ///< A scenario or a plugin.
  Texts sweep;        ///< NAME=VALUES, after a plugin.
  Texts assignments, steps, plugin_paths;
};

struct RunOptions {
  ScenarioOptions scenario;
  std::string output, devices = "0", profile;
  Texts without;
};
ExitCode run_command(const RunOptions& options, const Texts& command_line);

struct ResumeOptions {
  std::string folder;
  bool retry = false;
};
ExitCode resume_command(const ResumeOptions& options);

struct SubmitOptions {
  RunOptions run; ///< Its target may also be the folder of a run that was submitted before.
  std::uint32_t shards = 0;
  std::string nodes;
  bool wait = false, dry_run = false;
  Texts sbatch_options;
};
ExitCode submit_command(const SubmitOptions& options, const Texts& command_line);

/// What a submitted job runs: one node's part, one shard of a level, or with neither, the results.
struct WorkOptions {
  std::string folder;
  std::optional<std::uint32_t> site, level;
};
ExitCode work_command(const WorkOptions& options);

struct PlanOptions {
  ScenarioOptions scenario;
  bool csv = false;
};
ExitCode plan_command(const PlanOptions& options);

ExitCode list_command(const Texts& plugin_paths);
ExitCode describe_command(const std::string& plugin, const Texts& plugin_paths);
ExitCode schema_command(const Texts& plugin_paths);
ExitCode devices_command();

struct CollectOptions {
  Texts folders;
  std::string output; ///< Standard output if empty.
  bool long_form = false;
};
ExitCode collect_command(const CollectOptions& options);

struct CompareOptions {
  Texts folders; ///< OLD and NEW, or one with `across`.
  Texts across;
  std::string metric = "time", threshold = "3%", csv, junit;
};
ExitCode compare_command(const CompareOptions& options);

struct ReportOptions {
  Texts folders;
  std::string output;
};
ExitCode report_command(const ReportOptions& options);

struct NewOptions {
  std::string name;
  bool cpu = false;
};
ExitCode new_command(const NewOptions& options);

} // namespace cuassay

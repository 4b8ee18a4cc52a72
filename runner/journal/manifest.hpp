#pragma once

#include "model/description.hpp"
#include "model/device.hpp"

namespace cuassay {

inline constexpr int run_format_version = 1;

/// A plugin's file, as a run found it.
struct PluginFile {
  std::string reference; ///< As the scenario names it.
  std::string path;      ///< Absolute.
  std::string hash;
  Description description;
};

/// A place that runs the whole scenario: this machine, one cluster node, or a pool of shards.
struct Site {
  std::string node; ///< The cluster's name for it, if the run was submitted to named nodes.
  /// Fixed by the first process that works there; empty until then.
  std::optional<Machine> machine;
};

/// run.json: all that decides what a run has to do.
struct Manifest {
  std::string id;      ///< The `run` column.
  std::string started; ///< ISO 8601, in UTC.
  std::string runner_version;
  std::vector<std::string> command;
  std::string working_directory;

  std::string scenario_file;
  std::vector<std::string> assignments, only_steps;
  std::vector<PluginFile> plugins;

  Features without = 0;
  std::vector<std::string> profiler; ///< The command that workers start under, if any.
  std::vector<int> devices;          ///< CUDA ordinals; empty for all.
  std::uint32_t shards = 0;          ///< Above zero, the one site is a pool of so many shares.
  std::vector<Site> sites;
};

std::string encode_manifest(const Manifest& manifest);
/// Throws DecodeError, also for a format that is newer than this release.
Manifest decode_manifest(std::string_view text);

std::string encode_machine(const Machine& machine);
Machine decode_machine(std::string_view text);

} // namespace cuassay

#pragma once

#include "cli/commands.hpp"
#include "journal/manifest.hpp"
#include "scenario/read.hpp"

namespace cuassay {

struct LoadedScenario {
  ScenarioSource source;
  Scenario scenario;
  std::vector<PluginFile> plugins;
};

/// Finds the scenario and its plugins, and reads it. Starts no CUDA. Throws InputError.
LoadedScenario load_scenario(const ScenarioOptions& options);

/// The names of the scenarios that came with the runner.
Texts installed_scenarios();

/// Every plugin that can be found by name. Broken ones are reported on standard error.
std::vector<PluginFile> usable_plugins(const Texts& plugin_paths);

} // namespace cuassay

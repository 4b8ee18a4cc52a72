#pragma once

#include "scenario/scenario.hpp"

#include <functional>

namespace cuassay {

inline constexpr std::size_t scenario_size_limit = std::size_t{4} << 20U;

struct ScenarioSource {
  std::string file;  ///< Named in errors; its stem is the scenario's default name.
  std::string bytes; ///< As saved.
  std::vector<std::string> assignments; ///< Each `--set NAME=VALUE`.
  std::vector<std::string> only_steps;  ///< Each `--step`; these and what they need are kept.
};

/// Gives the description for a step's `plugin`, or throws InputError with the cause.
/// `timeout` is the step's, in seconds, and ends a plugin that hangs while it describes itself.
using FindPlugin = std::function<Description(const std::string& reference, double timeout)>;

/// Throws one InputError that lists every mistake with its place.
Scenario read_scenario(const ScenarioSource& source, const FindPlugin& find_plugin);

/// The scenario that `cuassay run PLUGIN n=1,2 method=a,b` stands for, as a file that
/// read_scenario accepts. Throws InputError in terms of the arguments.
ScenarioSource scenario_from_arguments(const std::string& plugin,
                                       const std::vector<std::string>& arguments,
                                       const FindPlugin& find_plugin);

} // namespace cuassay

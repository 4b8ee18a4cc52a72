#include "cli/load_scenario.hpp"

#include "execute/plugin_catalog.hpp"
#include "execute/progress.hpp"
#include "model/format.hpp"
#include "model/names.hpp"
#include "system/installation.hpp"

#include <algorithm>

namespace cuassay {

namespace {

bool is_file(const fs::path& path) {
  std::error_code absent;
  return fs::exists(path, absent) && !fs::is_directory(path, absent);
}

/// A plugin comes first, and gives none; then a file that is there; then an installed scenario.
/// A name may leave out ".yaml".
std::optional<fs::path> scenario_file(const ScenarioOptions& options, Texts plugins) {
  const fs::path target = options.target;
  const bool is_yaml = target.extension() == ".yaml" || target.extension() == ".yml";
  if (target.extension() == ".so") return std::nullopt;
  if (std::ranges::contains(plugins, options.target)) return std::nullopt;
  const fs::path named = is_yaml ? options.target : options.target + ".yaml";
  for (const fs::path& file : {target, named}) {
    if (is_file(file)) return file;
  }
  if (target.has_parent_path()) return options.target;
  if (fs::path file = installation().data / "scenarios" / named; is_file(file)) return file;

  Texts known = is_yaml ? Texts{} : std::move(plugins);
  for (const std::string& name : installed_scenarios()) known.push_back(name + ".yaml");
  throw InputError(formatted("there is no {} named '{}'{}", is_yaml ? "file" : "plugin or scenario",
                             options.target, suggestion(options.target, known)));
}

ScenarioSource read_source(const fs::path& file, const ScenarioOptions& options) {
  if (!options.sweep.empty()) {
    throw InputError(formatted("unexpected '{}': only a plugin takes NAME=VALUES; for a scenario's "
                               "variable, use --set",
                               options.sweep.front()));
  }
  try {
    return {file, read_file(file, scenario_size_limit + 1)};
  } catch (const std::system_error& error) {
    throw InputError(error.what());
  }
}

} // namespace

Texts installed_scenarios() {
  Texts names;
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(installation().data / "scenarios", absent)) {
    if (file.extension() == ".yaml") names.push_back(file.stem());
  }
  std::ranges::sort(names);
  return names;
}

LoadedScenario load_scenario(const ScenarioOptions& options) {
  PluginCatalog catalog(options.plugin_paths);
  const std::optional<fs::path> file = scenario_file(options, catalog.names());
  LoadedScenario loaded;
  std::map<std::string, std::string> failures; // So that a plugin that hangs does so once.
  const FindPlugin find_plugin = [&](const std::string& reference, double timeout) {
    const auto known = std::ranges::find(loaded.plugins, reference, &PluginFile::reference);
    if (known != loaded.plugins.end()) return known->description;
    if (failures.contains(reference)) throw InputError(failures[reference]);
    try {
      const fs::path base = file ? file->parent_path() : fs::path();
      return loaded.plugins.emplace_back(catalog.find(reference, base, timeout)).description;
    } catch (const InputError& error) {
      failures[reference] = error.what();
      throw;
    }
  };
  loaded.source = file ? read_source(*file, options)
                       : scenario_from_arguments(options.target, options.sweep, find_plugin);
  loaded.source.assignments = options.assignments;
  loaded.source.only_steps = options.steps;
  loaded.scenario = read_scenario(loaded.source, find_plugin);
  return loaded;
}

std::vector<PluginFile> usable_plugins(const Texts& plugin_paths) {
  PluginCatalog catalog(plugin_paths);
  std::vector<PluginFile> plugins;
  for (const std::string& name : catalog.names()) {
    try {
      plugins.push_back(catalog.find(name, {}, describe_timeout));
    } catch (const InputError& error) {
      tell(formatted("warning: {}", error.what()));
    }
  }
  return plugins;
}

} // namespace cuassay

#include "results/stored_run.hpp"

#include "journal/run_folder.hpp"
#include "model/error.hpp"
#include "model/format.hpp"
#include "scenario/read.hpp"

#include <algorithm>

namespace cuassay {

const PluginFile& plugin_file(const Manifest& manifest, const std::string& reference) {
  const auto found = std::ranges::find(manifest.plugins, reference, &PluginFile::reference);
  if (found == manifest.plugins.end()) throw InputError("run.json does not describe this plugin");
  return *found;
}

StoredRun open_run(const fs::path& folder) {
  StoredRun run{folder, read_manifest(folder)};
  const Manifest& manifest = run.manifest;
  try {
    const ScenarioSource source{manifest.scenario_file, read_file(frozen_scenario(folder)),
                                manifest.assignments, manifest.only_steps};
    run.scenario = read_scenario(source, [&](const std::string& reference, double /*timeout*/) {
      return plugin_file(manifest, reference).description;
    });
  } catch (const std::runtime_error& error) {
    throw InputError(formatted("the run in {} is damaged:\n{}", folder.string(), error.what()));
  }
  return run;
}

} // namespace cuassay

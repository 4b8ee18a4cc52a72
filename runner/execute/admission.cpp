#include "execute/admission.hpp"

#include "execute/plugin_catalog.hpp"
#include "journal/run_folder.hpp"
#include "model/error.hpp"
#include "model/format.hpp"

namespace cuassay {

namespace {

[[noreturn]] void refuse(const StoredRun& run, const std::string& why) {
  throw InputError(formatted("cannot go on with {}: {}", run.folder.string(), why));
}

std::string models_of(const std::vector<Lane>& lanes) {
  std::vector<std::string> names;
  names.reserve(lanes.size());
  for (const Lane& lane : lanes) {
    names.push_back(lane.origin.device ? lane.origin.device->name : "no GPU");
  }
  return joined(names);
}

std::string driver_of(const Machine& machine) {
  if (machine.devices.empty()) return "none";
  return formatted("{} (CUDA {})", machine.driver, machine.cuda_version);
}

} // namespace

void refuse_edited_scenario(const fs::path& folder) {
  const fs::path copy = folder / "scenario.yaml";
  if (fs::exists(copy) && read_file(copy) != read_file(frozen_scenario(folder))) {
    throw InputError(
        formatted("{} has been edited, and a run keeps the scenario it began with: "
                  "move that file away to go on, or beside the original to start a new "
                  "run from it",
                  copy.string()));
  }
}

void refuse_changed_plugins(const StoredRun& run) {
  for (const PluginFile& plugin : run.manifest.plugins) {
    if (!fs::exists(plugin.path)) refuse(run, formatted("the plugin {} is gone", plugin.path));
    if (hash_file(plugin.path) != plugin.hash) {
      refuse(run, formatted("the plugin {} has changed since the run began", plugin.path));
    }
  }
}

void refuse_lost_directory(const StoredRun& run) {
  const std::string& directory = run.manifest.working_directory;
  std::error_code cause;
  if (fs::is_directory(fs::path(directory) / ".", cause)) return;
  refuse(run, formatted("its plugins work in {} ({}); restore that directory or link it to its new "
                        "place, or create it empty if they use no relative path",
                        directory, cause.message()));
}

std::vector<Lane> admit(StoredRun& run, std::uint32_t site, const Machine& machine) {
  refuse_changed_plugins(run);
  std::vector<Lane> lanes = lanes_on(machine, site, run.manifest.devices);
  std::optional<Machine>& bound = run.manifest.sites.at(site).machine;
  if (!bound) bound = bind_site(run.folder, site, machine);

  const std::string models = models_of(lanes_on(*bound, site, run.manifest.devices));
  if (models != models_of(lanes)) {
    refuse(run, formatted("it began on {}, and {} has {}", models, machine.host, models_of(lanes)));
  }
  if (driver_of(*bound) != driver_of(machine)) {
    refuse(run, formatted("it began with driver {}, and {} has {}", driver_of(*bound), machine.host,
                          driver_of(machine)));
  }
  return lanes;
}

} // namespace cuassay

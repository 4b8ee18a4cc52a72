#include "results/environment.hpp"

#include "journal/profiler_failures.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"

#include <algorithm>
#include <set>

namespace cuassay {

namespace {

/// Each fact has the different values that it takes over a run's machines and GPUs.
class Facts {
public:
  struct Fact {
    std::string name;
    std::set<std::string> values;
    bool optional = false; ///< Its absence from the other run is no news.
  };

  explicit Facts(const StoredRun& run) {
    const Manifest& manifest = run.manifest;
    for (const Site& site : manifest.sites) {
      if (site.machine) add_machine(*site.machine, manifest.devices);
    }
    add("cuassay", manifest.runner_version);
    add("profiler", joined(manifest.profiler, " "));
    add("failure", any_profiler_failure(run.folder).value_or(""));
    if ((manifest.without & gpu_feature) != 0) add("without", "gpu");
    if ((manifest.without & managed_memory_feature) != 0) add("without", "managed-memory");
    for (const PluginFile& plugin : manifest.plugins) {
      add(formatted("{}.so", plugin.description.name), plugin.hash, true);
    }
    add_scenario(run.scenario);
  }

  [[nodiscard]] const std::vector<Fact>& all() const { return facts_; }
  [[nodiscard]] std::string text(std::string_view name) const {
    const auto at = index_named(facts_, name);
    return at ? joined(facts_[*at].values) : "";
  }

private:
  void add(const std::string& name, const std::string& value, bool optional = false) {
    if (value.empty()) return;
    const std::size_t at = index_named(facts_, name).value_or(facts_.size());
    if (at == facts_.size()) facts_.push_back({.name = name, .optional = optional});
    facts_[at].values.insert(value);
  }

  void add_machine(const Machine& machine, const std::vector<int>& ordinals) {
    add("host", machine.host);
    add("CPU", machine.cpu);
    add("system", machine.os);
    add("driver", machine.driver);
    add("CUDA", machine.cuda_version);
    for (const Device& gpu : machine.devices) {
      if (!ordinals.empty() && !std::ranges::contains(ordinals, gpu.ordinal)) continue;
      add("GPU", gpu.name);
      add("GPU identity", gpu.uuid);
      add("link", link_text(gpu));
      if (gpu.max_sm_clock) add("highest SM clock", readable(*gpu.max_sm_clock, "Hz"));
      if (gpu.memory_clock) add("memory clock", readable(*gpu.memory_clock, "Hz"));
      if (gpu.power_limit) add("power limit", readable(*gpu.power_limit, "W"));
      if (gpu.other_processes > 0) add("other processes", to_text(*gpu.other_processes));
    }
  }

  void add_scenario(const Scenario& scenario) {
    add("scenario", scenario.name);
    add("seed", std::to_string(scenario.seed));
    for (const Variable& variable : scenario.vars) {
      add("vars." + variable.name, as_typed(variable.value, variable.unit));
    }
    for (const Step& step : scenario.steps) {
      add(step.id + ": plugin", step.plugin.name, true);
      add(step.id + ": cache", step.measure.cold_cache ? "cold" : "warm", true);
      add(step.id + ": repeats", std::to_string(step.measure.repeats), true);
      for (const Parameter& parameter : step.plugin.parameters) {
        add(formatted("{}: default {}", step.plugin.name, parameter.name),
            as_typed(parameter.default_value, parameter.unit), true);
      }
    }
  }

  std::vector<Fact> facts_;
};

} // namespace

const Machine* machine_of(const Manifest& manifest, std::string_view host) {
  for (const Site& site : manifest.sites) {
    // The hosts of one site, a pool of shards or a resumed run, have the same driver.
    if (site.machine &&
        (manifest.sites.size() == 1 || site.node == host || site.machine->host == host)) {
      return &*site.machine;
    }
  }
  return nullptr;
}

std::string link_text(const Device& device) {
  if (!device.pcie_width) return {};
  // An idle link drops to a lower generation, so only the one that it can reach says anything.
  const auto generation = device.pcie_max_generation;
  const bool narrowed = device.pcie_max_width > device.pcie_width;
  return formatted("PCIe {}x{}{}", generation ? formatted("{} ", *generation) : "",
                   *device.pcie_width,
                   narrowed ? formatted(" of x{}", *device.pcie_max_width) : "");
}

std::vector<EnvironmentChange> environment_changes(const StoredRun& before,
                                                   const StoredRun& after) {
  const Facts old_facts(before), new_facts(after);
  std::vector<EnvironmentChange> changes;
  std::set<std::string_view> seen;
  for (const Facts* facts : {&old_facts, &new_facts}) {
    for (const Facts::Fact& fact : facts->all()) {
      EnvironmentChange change{fact.name, old_facts.text(fact.name), new_facts.text(fact.name)};
      const bool one_sided = change.before.empty() || change.after.empty();
      if (change.before == change.after || (one_sided && fact.optional)) continue;
      if (seen.insert(fact.name).second) changes.push_back(std::move(change));
    }
  }
  return changes;
}

} // namespace cuassay

#include "evaluate/labels.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/html/parts.hpp"
#include "results/environment.hpp"
#include "system/process.hpp"

namespace cuassay {

namespace {

Html fact(const char* name, const std::string& value, const char* tag = "span") {
  return value.empty() ? Html() : element("dt", name) + element("dd", element(tag, value));
}

template <class Number>
std::string known(const std::optional<Number>& number, std::string_view unit = "") {
  return number ? readable(*number, unit) : "";
}

Html device_row(const Machine& machine, const Device& gpu) {
  Html cells;
  for (const std::string& text :
       {lane_label(machine.host, std::int64_t{gpu.index}), gpu.name, gpu.pci_bus_id, link_text(gpu),
        readable(gpu.memory, "B"), to_text(gpu.sm_count), known(gpu.max_sm_clock, "Hz"),
        known(gpu.power_limit, "W"), known(gpu.other_processes), gpu.uuid}) {
    cells += element("td", text);
  }
  return element("tr", cells);
}

Html machines_html(const Manifest& manifest) {
  Html hosts, devices;
  for (const Site& site : manifest.sites) {
    const Machine machine = site.machine.value_or(Machine{.host = site.node});
    Html cells;
    for (const std::string& text :
         {machine.host, machine.cpu, machine.os, machine.driver, machine.cuda_version}) {
      cells += element("td", text);
    }
    const std::string gpus = !site.machine             ? "never reported"
                             : machine.devices.empty() ? "none: " + machine.no_gpu_reason
                                                       : formatted("{}", machine.devices.size());
    hosts += element("tr", cells + styled("td", "prose", gpus));
    for (const Device& gpu : machine.devices) devices += device_row(machine, gpu);
  }
  Html tables = table(headings({"host", "CPU", "system", "driver", "CUDA", "GPUs"}), hosts);
  if (devices.markup().empty()) return tables;
  return tables + table(headings({"GPU", "model", "PCI address", "link", "memory", "SMs",
                                  "top clock", "power limit", "other processes", "UUID"}),
                        devices);
}

} // namespace

Html provenance_html(const StoredRun& run) {
  const Manifest& manifest = run.manifest;
  std::vector<std::string> variables, plugins;
  variables.reserve(run.scenario.vars.size());
  for (const Variable& variable : run.scenario.vars) {
    variables.push_back(
        assignment_label({.name = variable.name, .unit = variable.unit}, variable.value));
  }
  plugins.reserve(manifest.plugins.size());
  for (const PluginFile& plugin : manifest.plugins) {
    plugins.push_back(formatted("{} ({})", plugin.description.name, plugin.hash));
  }
  const Html facts =
      fact("Run", manifest.id) + fact("Started", manifest.started) +
      fact("Command", shell_text(manifest.command), "code") +
      fact("Scenario", manifest.scenario_file) + fact("Variables", joined(variables)) +
      fact("Seed", formatted("{}", run.scenario.seed)) +
      fact("Profiler", shell_text(manifest.profiler), "code") +
      fact("Switched off", (manifest.without & managed_memory_feature) ? "managed memory" : "") +
      fact("Shards", manifest.shards > 0 ? formatted("{}", manifest.shards) : "") +
      fact("Runner", "cuassay " + manifest.runner_version) + fact("Plugins", joined(plugins));
  return element("dl", facts) + machines_html(manifest);
}

} // namespace cuassay

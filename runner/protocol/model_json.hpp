// Run folders hold these names: add to them, but never rename one or change what it means.
#pragma once

#include "protocol/json.hpp"

#include <algorithm>

namespace cuassay::json {

void members(auto& member, Is<Parameter> auto& parameter) {
  member("name", parameter.name);
  member("help", parameter.help);
  member("unit", parameter.unit);
  member("type", parameter.type);
  member("default", parameter.default_value);
  member("min", parameter.min);
  member("max", parameter.max);
  member("choices", parameter.choices);
}

void members(auto& member, Is<Metric> auto& metric) {
  member("name", metric.name);
  member("help", metric.help);
  member("unit", metric.unit);
  member("type", metric.type);
  member("better", metric.better);
  member("is_phase", metric.is_phase);
}

void members(auto& member, Is<Description> auto& description) {
  member("name", description.name);
  member("summary", description.summary);
  member("parameters", description.parameters);
  member("metrics", description.metrics);
  member("needs", description.needs);
  member("gpu_timed", description.gpu_timed);
  member("timeline", description.timeline);
}

void members(auto& member, Is<Device> auto& device) {
  member("ordinal", device.ordinal);
  member("index", device.index);
  member("name", device.name);
  member("uuid", device.uuid);
  member("pci_bus_id", device.pci_bus_id);
  member("compute_capability", device.compute_capability);
  member("sm_count", device.sm_count);
  member("copy_engines", device.copy_engines);
  member("memory", device.memory);
  member("l2_size", device.l2_size);
  member("shared_memory_per_block", device.shared_memory_per_block);
  member("numa_node", device.numa_node);
  member("pcie_width", device.pcie_width);
  member("pcie_generation", device.pcie_generation);
  member("pcie_max_width", device.pcie_max_width);
  member("pcie_max_generation", device.pcie_max_generation);
  member("sm_clock", device.sm_clock);
  member("max_sm_clock", device.max_sm_clock);
  member("memory_clock", device.memory_clock);
  member("power_limit", device.power_limit);
  member("other_processes", device.other_processes);
}

void members(auto& member, Is<Machine> auto& machine) {
  member("host", machine.host);
  member("cpu", machine.cpu);
  member("os", machine.os);
  member("driver", machine.driver);
  member("cuda_version", machine.cuda_version);
  member("devices", machine.devices);
  member("no_gpu_reason", machine.no_gpu_reason);
}

void members(auto& member, Is<SampledMetric> auto& metric) {
  member("index", metric.index);
  member("low", metric.low);
  member("high", metric.high);
}

/// What the statistics rely on.
inline void check_samples(const Record& record) {
  const auto positive = [](double sample) { return sample > 0; };
  expect(!record.samples.empty() && std::ranges::all_of(record.samples, positive) &&
             std::ranges::all_of(record.baseline_samples, positive),
         "positive samples");
  expect(record.baseline_samples.empty() || record.baseline_samples.size() == record.samples.size(),
         "samples in pairs");
}

void members(auto& member, Is<Record> auto& record) {
  member("status", record.status);
  member("reason", record.reason);
  if (!has_timings(record.status)) {
    member("for_want_of_gpu", record.for_want_of_gpu);
    return;
  }
  member("samples", record.samples);
  member("baseline_samples", record.baseline_samples);
  member("lacked_baseline", record.lacked_baseline);
  member("tick", record.tick);
  member("timing", record.timing);
  member("converged", record.converged);
  member("throttled", record.throttled);
  member("first_time", record.first_time);
  member("setup_time", record.setup_time);
  member("verify_time", record.verify_time);
  member("bytes", record.bytes);
  member("operations", record.operations);
  member("metrics", record.metrics);
  member("sampled_metrics", record.sampled_metrics);
  member("has_artifacts", record.has_artifacts);
  check_samples(record);
}

} // namespace cuassay::json

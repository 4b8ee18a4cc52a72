#include "results/lanes.hpp"

#include "model/error.hpp"
#include "model/format.hpp"

#include <algorithm>

namespace cuassay {

std::vector<Lane> lanes_on(const Machine& machine, std::uint32_t site,
                           const std::vector<int>& devices) {
  std::vector<Lane> lanes;
  const auto add = [&](std::optional<Device> device) {
    const LaneId id{site, static_cast<std::uint32_t>(lanes.size())};
    lanes.push_back({{id, machine.host, std::move(device)}, std::ssize(machine.devices)});
  };
  if (machine.devices.empty()) {
    add(std::nullopt);
  } else if (devices.empty()) {
    std::ranges::for_each(machine.devices, add);
  } else {
    for (const int ordinal : devices) {
      const auto device = std::ranges::find(machine.devices, ordinal, &Device::ordinal);
      if (device == machine.devices.end()) {
        throw InputError(formatted("there is no GPU {}: {} has {} visible, numbered from 0; "
                                   "`cuassay devices` lists the numbers that --devices takes",
                                   ordinal, machine.host, counted(machine.devices.size(), "GPU")));
      }
      add(*device);
    }
  }
  return lanes;
}

std::vector<Lane> lanes_of(const Manifest& manifest) {
  std::vector<Lane> lanes;
  for (std::uint32_t index = 0; index < manifest.sites.size(); ++index) {
    const Site& site = manifest.sites[index];
    if (site.machine) {
      std::ranges::move(lanes_on(*site.machine, index, manifest.devices), back_inserter(lanes));
    } else {
      lanes.push_back({.origin = {{index, 0}, site.node}, .has_started = false});
    }
  }
  return lanes;
}

} // namespace cuassay

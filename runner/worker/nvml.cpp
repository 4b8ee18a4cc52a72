#include "worker/nvml.hpp"

#include <dlfcn.h>

namespace cuassay {

namespace {

// From NVML's reference.
constexpr int success = 0;
constexpr int insufficient_size = 7;
constexpr int sm_clock = 1;
constexpr int memory_clock = 2;

} // namespace

template <class... Args>
int Nvml::call(const char* name, Args... arguments) const {
  void* const function = library_ ? ::dlsym(library_, name) : nullptr;
  return function ? reinterpret_cast<int (*)(Args...)>(function)(arguments...) : -1;
}

Nvml::Nvml() : library_(::dlopen("libnvidia-ml.so.1", RTLD_NOW)) {
  if (call("nvmlInit_v2") != success) library_ = nullptr;
}

std::string Nvml::driver() const {
  std::array<char, 96> version{};
  call("nvmlSystemGetDriverVersion", version.data(), unsigned{version.size()});
  return version.data();
}

void Nvml::complete(Device& device) const {
  void* handle = nullptr;
  if (call("nvmlDeviceGetHandleByPciBusId_v2", device.pci_bus_id.c_str(), &handle) != success) {
    return;
  }
  const auto number = [&](const char* name, auto... which) -> std::optional<std::int64_t> {
    unsigned value = 0;
    if (call(name, handle, which..., &value) != success) return std::nullopt;
    return value;
  };
  const auto scaled = [](std::optional<std::int64_t> value, double unit) -> std::optional<double> {
    if (!value) return std::nullopt;
    return static_cast<double>(*value) * unit;
  };
  device.index = static_cast<int>(number("nvmlDeviceGetIndex").value_or(device.index));
  device.pcie_width = number("nvmlDeviceGetCurrPcieLinkWidth");
  device.pcie_generation = number("nvmlDeviceGetCurrPcieLinkGeneration");
  device.pcie_max_width = number("nvmlDeviceGetMaxPcieLinkWidth");
  device.pcie_max_generation = number("nvmlDeviceGetMaxPcieLinkGeneration");
  device.sm_clock = scaled(number("nvmlDeviceGetClockInfo", sm_clock), 1e6);
  device.max_sm_clock = scaled(number("nvmlDeviceGetMaxClockInfo", sm_clock), 1e6);
  device.memory_clock = scaled(number("nvmlDeviceGetClockInfo", memory_clock), 1e6);
  device.power_limit = scaled(number("nvmlDeviceGetEnforcedPowerLimit"), 1e-3);

  unsigned processes = 0; // With no room for the list, NVML gives its length.
  const int listed = call("nvmlDeviceGetComputeRunningProcesses_v3", handle, &processes,
                          static_cast<void*>(nullptr));
  if (listed == success || listed == insufficient_size) device.other_processes = processes;
}

} // namespace cuassay

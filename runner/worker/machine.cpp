#include "worker/machine.hpp"

#include "model/format.hpp"
#include "worker/cuda_call.hpp"
#include "worker/nvml.hpp"

#include <sched.h>
#include <sys/utsname.h>

#include <fstream>
#include <future>

namespace cuassay {

namespace {

cudaDeviceProp properties_of(int ordinal) {
  cudaDeviceProp properties{};
  call_cuda(cudaGetDeviceProperties(&properties, ordinal));
  return properties;
}

std::string uuid_of(const cudaDeviceProp& properties) {
  std::string text = "GPU";
  for (std::size_t i = 0; i < sizeof properties.uuid.bytes; ++i) {
    if (i == 0 || i == 4 || i == 6 || i == 8 || i == 10) text += '-';
    text += formatted("{:02x}", static_cast<unsigned char>(properties.uuid.bytes[i]));
  }
  return text;
}

/// As sysfs and lspci write it.
std::string bus_id_of(int ordinal) {
  return formatted("{:04x}:{:02x}:{:02x}.0", cuda_attribute(cudaDevAttrPciDomainId, ordinal),
                   cuda_attribute(cudaDevAttrPciBusId, ordinal),
                   cuda_attribute(cudaDevAttrPciDeviceId, ordinal));
}

std::ifstream pci_file(int ordinal, std::string_view name) {
  return std::ifstream(formatted("/sys/bus/pci/devices/{}/{}", bus_id_of(ordinal), name));
}

Device probe_device(int ordinal) {
  const cudaDeviceProp properties = properties_of(ordinal);
  Device device{
      .ordinal = ordinal,
      .index = ordinal,
      .name = properties.name,
      .uuid = uuid_of(properties),
      .pci_bus_id = bus_id_of(ordinal),
      .compute_capability = (properties.major * 10 + properties.minor) / 10.0,
      .sm_count = properties.multiProcessorCount,
      .copy_engines = properties.asyncEngineCount,
      .memory = static_cast<std::int64_t>(properties.totalGlobalMem),
      .l2_size = properties.l2CacheSize,
      .shared_memory_per_block = static_cast<std::int64_t>(properties.sharedMemPerBlockOptin),
  };
  if (std::int64_t node = -1; pci_file(ordinal, "numa_node") >> node && node >= 0) {
    device.numa_node = node;
  }
  return device;
}

std::string cpu_model() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return {};
}

} // namespace

Machine probe_host() {
  utsname system{};
  ::uname(&system);
  return {system.nodename, cpu_model(),
          formatted("{} {} {}", system.sysname, system.release, system.machine)};
}

Machine probe_machine() {
  auto starting = std::async(std::launch::async, [] { return Nvml(); }); // As slow as CUDA's start.
  Machine machine = probe_host();
  int version = 0;
  cudaDriverGetVersion(&version);
  if (version > 0) machine.cuda_version = formatted("{}.{}", version / 1000, version % 1000 / 10);
  try {
    int count = 0;
    call_cuda(cudaGetDeviceCount(&count));
    for (int ordinal = 0; ordinal < count; ++ordinal) {
      machine.devices.push_back(probe_device(ordinal));
    }
  } catch (const CudaError& error) {
    machine.devices.clear();
    machine.no_gpu_reason = version > 0 ? error.what() : "no NVIDIA driver is installed";
  }
  const Nvml nvml = starting.get();
  machine.driver = nvml.driver();
  for (Device& device : machine.devices) nvml.complete(device);
  return machine;
}

void start_driver() {
  int count = 0;
  call_cuda(cudaGetDeviceCount(&count));
}

std::string device_uuid(int ordinal) { return uuid_of(properties_of(ordinal)); }

void bind_near(int ordinal) {
  cpu_set_t allowed{};
  cpu_set_t near{};
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  std::ifstream list = pci_file(ordinal, "local_cpulist"); // Such as "0-15,32-47".
  for (std::size_t first = 0; list >> first; list.ignore()) {
    std::size_t last = first;
    if (list.peek() == '-') list.ignore() >> last;
    for (std::size_t cpu = first; cpu <= last; ++cpu) {
      if (CPU_ISSET(cpu, &allowed)) CPU_SET(cpu, &near);
    }
  }
  if (CPU_COUNT(&near) > 0) ::sched_setaffinity(0, sizeof near, &near);
}

} // namespace cuassay

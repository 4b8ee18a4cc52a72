#include "cli/commands.hpp"
#include "execute/probe.hpp"
#include "model/format.hpp"
#include "model/readable.hpp"
#include "report/text_table.hpp"
#include "results/environment.hpp"

namespace cuassay {

ExitCode devices_command() {
  MachineProbe probe;
  const Machine& machine = probe.machine();
  if (machine.devices.empty()) {
    print(formatted("{} has no usable GPU: {}\n", machine.host, machine.no_gpu_reason));
    return ExitCode::inconclusive;
  }
  TextTable table({{"--devices", true},
                   {"device", true},
                   {"name"},
                   {"capability", true},
                   {"SMs", true},
                   {"memory", true},
                   {"L2", true},
                   {"link"},
                   {"PCI address"},
                   {"in use by", true}});
  for (const Device& device : machine.devices) {
    const std::int64_t users = device.other_processes.value_or(0);
    table.add({to_text(std::int64_t{device.ordinal}), to_text(std::int64_t{device.index}),
               device.name, formatted("{:.1f}", device.compute_capability),
               to_text(device.sm_count), readable(device.memory, "B"),
               readable(device.l2_size, "B"), link_text(device), device.pci_bus_id,
               users > 0 ? to_text(users) : ""});
  }
  print(formatted("{}: driver {}, CUDA {}\n\n{}", machine.host, machine.driver,
                  machine.cuda_version, table.text()));
  print("\n--devices takes the first number, which is CUDA's. Results show the second, as "
        "nvidia-smi does.\n");
  return ExitCode::success;
}

} // namespace cuassay

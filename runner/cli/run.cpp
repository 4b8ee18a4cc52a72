#include "cli/finish_run.hpp"
#include "cli/new_run.hpp"
#include "journal/run_folder.hpp"
#include "results/lanes.hpp"
#include "system/interrupt.hpp"

namespace cuassay {

ExitCode run_command(const RunOptions& options, const Texts& command_line) {
  MachineProbe probe; // The driver starts while the scenario is read.
  auto [run, scenario_bytes] = prepare_run(options, command_line);
  lanes_on(probe.machine(), 0, run.manifest.devices); // Refuses a GPU that is not there.
  run.manifest.sites = {{.machine = probe.machine()}};

  catch_interrupts();
  create_run_folder(run.folder, run.manifest, scenario_bytes);
  const Descriptor lock = lock_share(run.folder, 0, {});
  return finish_run(run, {}, probe);
}

} // namespace cuassay

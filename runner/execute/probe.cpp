#include "execute/probe.hpp"

#include "model/format.hpp"

namespace cuassay {

MachineProbe::MachineProbe() { worker_->send(Probe{}); }

const Machine& MachineProbe::machine() {
  try {
    if (!machine_) machine_ = worker_->expect<Machine>(worker_->receive(Measure{}.timeout));
  } catch (const WorkerLost& lost) {
    throw std::runtime_error(formatted("cannot list the GPUs: {}", lost.what()));
  }
  return *machine_;
}

std::unique_ptr<Worker> MachineProbe::take_worker() {
  machine();
  return std::move(worker_);
}

} // namespace cuassay

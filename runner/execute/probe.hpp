#pragma once

#include "execute/worker.hpp"

namespace cuassay {

/// Finds this machine's GPUs in the background, in a worker that can go on to measure, so that the
/// driver starts only once.
class MachineProbe {
public:
  MachineProbe();

  /// Waits for the answer.
  const Machine& machine();
  /// The worker, once; null afterwards.
  std::unique_ptr<Worker> take_worker();

private:
  std::unique_ptr<Worker> worker_ = std::make_unique<Worker>();
  std::optional<Machine> machine_;
};

} // namespace cuassay

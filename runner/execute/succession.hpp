#pragma once

#include "execute/worker.hpp"

namespace cuassay {

/// Replaces one worker with the next. The driver takes about as long to let go of a process as to
/// start in another, so the two overlap. Destruction waits for the last worker's end.
class Succession {
public:
  /// Kills a worker that holds a GPU, without waiting for its end.
  void retire(std::unique_ptr<Worker> worker);

  /// A new worker, once the retired one is gone: no plugin runs beside another's remains.
  std::unique_ptr<Worker> next(const Command& profiler, bool start_driver);

  [[nodiscard]] bool has_retired() const { return retired_ != nullptr; }
  void await_retired() { retired_.reset(); }

private:
  std::unique_ptr<Worker> retired_;
};

} // namespace cuassay

#pragma once

#include "matrices.hpp"
#include "multiply.hpp"

#include <array>
#include <cuassay/cuda/handles.hpp>
#include <functional>
#include <string_view>

namespace unified_memory {

/// The end of a phase that a run may lack.
struct Border {
  cuassay::TimedEvent event;
  mutable bool recorded = false;

  void record(cudaStream_t stream) const {
    event.record(stream);
    recorded = true;
  }
};

/// What a strategy works with.
struct Job {
  Matrices matrices;
  Multiply multiply;
  bool fusable; // As in Kernel.
  cuassay::Run runner;
  cudaStream_t stream;
  /// A strategy records these after its last upload, and after its last multiplication. A run that
  /// leaves out the first has all its traffic in the kernel's phase.
  Border uploaded;
  cuassay::TimedEvent multiplied;
};

struct Strategy {
  std::string_view name;
  cuassay::Needs needs;
  Allocate* allocate;
  /// Does the untimed part. What it returns starts on an idle device, and once the stream is idle
  /// again, the host can read c.
  std::function<void()> (*prepare)(const Job& job);
};

extern const std::array<Strategy, 10> strategies;

} // namespace unified_memory

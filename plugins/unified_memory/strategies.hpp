#pragma once

#include "matrices.hpp"
#include "multiply.hpp"

#include <array>
#include <cuassay/cuda/handles.hpp>
#include <functional>
#include <string_view>

namespace unified_memory {

/// What a strategy works with.
struct Job {
  Matrices matrices;
  Multiply multiply;
  cuassay::Run runner;
  cudaStream_t stream;
  /// A strategy records these after its last upload, and after its last multiplication.
  cuassay::TimedEvent uploaded, multiplied;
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

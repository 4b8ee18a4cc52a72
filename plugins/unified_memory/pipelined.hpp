#pragma once

#include "strategies.hpp"

#include <cuassay/cuda/trial.hpp>
#include <functional>
#include <vector>

namespace unified_memory {

/// Ways to upload a and b in panels, and to compute and download each block of c as soon as they
/// allow.
std::vector<cuassay::Candidate> pipelines(const Job& job);

/// The fastest of them.
std::function<void()> pipelined(const Job& job);

} // namespace unified_memory

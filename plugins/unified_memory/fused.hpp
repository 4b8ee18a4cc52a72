#pragma once

#include "strategies.hpp"

#include <functional>

namespace unified_memory {

/// The whole pipeline in one kernel, which has no pause between panels and so can make them thin.
/// Needs pinned matrices with device copies, n up to `largest_fused`, and a cooperative launch.
std::function<void()> fused(const Job& job);

} // namespace unified_memory

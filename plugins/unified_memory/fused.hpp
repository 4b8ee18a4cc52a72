#pragma once

#include "fused_order.hpp"
#include "strategies.hpp"

#include <functional>

namespace unified_memory {

/// The whole pipeline in one kernel, which has no pause between panels and so can make them thin.
/// Needs pinned matrices with device copies, an order for their size, and a cooperative launch.
std::function<void()> fused(const Job& job, const FusedOrder& order);

} // namespace unified_memory

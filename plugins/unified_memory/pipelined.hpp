#pragma once

#include "strategies.hpp"

#include <functional>

namespace unified_memory {

/// Uploads a and b in panels, and computes and downloads each block of c as soon
/// as they allow.
std::function<void()> pipelined(const Job& job);

} // namespace unified_memory

#pragma once

#include "strategies.hpp"

#include <functional>

namespace unified_memory {

/// Uploads rows of a and columns of b by turns, and computes and downloads each block of c as soon
/// as they allow.
std::function<void()> pipelined(const Job& job);

} // namespace unified_memory

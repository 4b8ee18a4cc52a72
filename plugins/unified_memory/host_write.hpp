#pragma once

#include <cstddef>

namespace unified_memory {

/// Copies `count` floats, and leaves none of them in the CPU's caches where the processor allows.
/// The bus reads main memory sooner than a core's own cache. `to` is aligned to 16 bytes.
void write_past_caches(const float* from, std::size_t count, float* to);

} // namespace unified_memory

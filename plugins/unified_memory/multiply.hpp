#pragma once

#include "matrices.hpp"

#include <array>
#include <cuassay/cuda/error.hpp>
#include <functional>
#include <string_view>

namespace unified_memory {

/// Enqueues c = a b, or c += a b if `add`, for whole matrices or blocks of them.
using Multiply = std::function<void(View a, View b, View c, bool add, cudaStream_t stream)>;

struct Kernel {
  std::string_view name;
  Multiply (*make)();
  /// Whether it is `multiply_tile`, which a kernel that also moves the data can call.
  bool fusable = false;
};

extern const std::array<Kernel, 2> kernels;

} // namespace unified_memory

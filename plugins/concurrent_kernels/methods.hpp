#pragma once

#include "kernels.hpp"

#include <array>
#include <functional>
#include <string_view>

namespace concurrent_kernels {

struct Method {
  std::string_view name;
  bool concurrent;
  /// Does the untimed part, and returns what enqueues the whole workload on `stream`.
  std::function<void()> (*prepare)(const Workload& workload, cudaStream_t stream);
};

extern const std::array<Method, 3> methods;

} // namespace concurrent_kernels

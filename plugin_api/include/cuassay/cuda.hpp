// The SDK for a CUDA plugin. <cuassay/plugin.hpp> lists the members that its class has.
#pragma once

#include <cuassay/cuda/buffers.hpp>
#include <cuassay/cuda/device.hpp>
#include <cuassay/cuda/error.hpp>
#include <cuassay/cuda/handles.hpp>
#include <cuassay/plugin.hpp>

#ifdef __CUDACC__
#include <cuassay/cuda/compare.cuh>
#include <cuassay/cuda/fill.cuh>
#endif

namespace cuassay::detail {

/// Each plugin has its own copy of the CUDA runtime, whose current device and last error the
/// runner can neither set nor see.
struct CudaRuntime {
  static constexpr Needs needs = Needs::gpu;
  static constexpr Timing timing = Timing::gpu;

  static void start(const cuassay_host& host) {
    if (host.device(&host) < 0) return;
    CUASSAY_CUDA(cudaSetDevice(host.device(&host)));
    cudaGetLastError(); // An earlier point may have left one.
  }

  static void check(const cuassay_host& host) {
    if (host.device(&host) >= 0) check_cuda(cudaGetLastError(), "a launch or an unchecked call");
  }
};

} // namespace cuassay::detail

#undef CUASSAY_DETAIL_RUNTIME
#define CUASSAY_DETAIL_RUNTIME ::cuassay::detail::CudaRuntime

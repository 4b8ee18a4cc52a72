#include "strategies.hpp"

#include "pipelined.hpp"

#include <cuassay/cuda/compat.hpp>
#include <cuassay/cuda/copy.hpp>
#include <cuassay/cuda/device.hpp>

namespace unified_memory {

namespace {

/// The kernel reaches the data by itself, through page faults or across the bus.
struct InPlace {
  static void to_device(const Job& /*job*/) {}
  static void to_host(const Job& /*job*/) {}
};

struct Copy {
  static void to_device(const Job& job) {
    for (const Matrix* matrix : {&job.matrices.a, &job.matrices.b}) {
      cuassay::upload(matrix->device, matrix->host, job.stream);
    }
  }
  static void to_host(const Job& job) {
    cuassay::download(job.matrices.c.host, job.matrices.c.device, job.stream);
  }
};

/// Managed memory moves all three both ways: the kernel writes c, and the host rewrites a and b.
std::array<View, 3> all_three(const Job& job) {
  return {job.matrices.a.host, job.matrices.b.host, job.matrices.c.host};
}

struct Prefetch {
  static void to_device(const Job& job) { move(job, cuassay::current_device()); }
  static void to_host(const Job& job) { move(job, cudaCpuDeviceId); }

  static void move(const Job& job, int destination) {
    for (const View& view : all_three(job)) {
      cuassay::prefetch(view.data, view.rows * view.stride * sizeof(float), destination,
                        job.stream);
    }
  }
};

struct Attach {
  static void to_device(const Job& job) { attach(job, cudaMemAttachSingle); }
  static void to_host(const Job& job) { attach(job, cudaMemAttachHost); }

  static void attach(const Job& job, unsigned flags) {
    constexpr std::size_t whole_allocation = 0;
    for (const View& view : all_three(job)) {
      CUASSAY_CUDA(cudaStreamAttachMemAsync(job.stream, view.data, whole_allocation, flags));
    }
  }
};

enum class Wait { each_phase, at_end };

template <class Move, Wait When>
std::function<void()> in_phases(const Job& job) {
  return [&job] {
    const auto end_phase = [&](const auto& mark) {
      mark.record(job.stream);
      if (When == Wait::each_phase) CUASSAY_CUDA(cudaStreamSynchronize(job.stream));
    };
    Move::to_device(job);
    end_phase(job.uploaded);
    job.multiply(job.matrices.a.device, job.matrices.b.device, job.matrices.c.device, false,
                 job.stream);
    end_phase(job.multiplied);
    Move::to_host(job);
  };
}

constexpr cuassay::Needs gpu = cuassay::Needs::gpu;
constexpr cuassay::Needs managed = cuassay::Needs::managed_memory;

} // namespace

const std::array<Strategy, 10> strategies{{
    {"managed", managed, allocate_managed, in_phases<InPlace, Wait::at_end>},
    {"managed_prefetch", managed, allocate_prefetchable, in_phases<Prefetch, Wait::each_phase>},
    {"managed_prefetch_async", managed, allocate_prefetchable, in_phases<Prefetch, Wait::at_end>},
    {"managed_attach", managed, allocate_host_attached, in_phases<Attach, Wait::at_end>},
    {"zero_copy", gpu, allocate_mapped, in_phases<InPlace, Wait::at_end>},
    {"pageable", gpu, allocate_pageable, in_phases<Copy, Wait::each_phase>},
    {"pageable_async", gpu, allocate_pageable, in_phases<Copy, Wait::at_end>},
    {"pinned", gpu, allocate_pinned, in_phases<Copy, Wait::each_phase>},
    {"pinned_async", gpu, allocate_pinned, in_phases<Copy, Wait::at_end>},
    {"pinned_pipelined", gpu, allocate_pinned, pipelined},
}};

} // namespace unified_memory

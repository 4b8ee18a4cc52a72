// Passes x between the blocks of a cluster, through their shared memory. Needs sm_90.
#pragma once

#include <cooperative_groups.h>

#include <cuassay/cuda/cooperative.hpp>

#include "jacobi/gpu/warp.cuh"

namespace jacobi {

__device__ inline void sync_cluster() {
#ifdef __CUDA_ARCH__ // Only nvcc declares clusters in the host pass.
  cooperative_groups::this_cluster().sync();
#endif
}

/// Lives in shared memory. Each store counts itself off at the receiver's barrier, so no block
/// waits for more than its data. Nobody can send iterate k + 4 before every block has sent k + 3,
/// so with four slots a block may go on reading iterate k after it has sent k + 1.
template <unsigned Size>
class ClusterExchange {
public:
  /// Called by the whole cluster. Iterate 0 is all zeros.
  __device__ void open() {
    for (unsigned i = threadIdx.x; i < slots * Size; i += blockDim.x)
      slots_[i / Size][i % Size] = 0;
    if (threadIdx.x < 2) {
      asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(barrier(threadIdx.x)) : "memory");
    }
    sync_cluster();
  }

  [[nodiscard]] __device__ const double* iterate(unsigned k) const { return slots_[k % slots]; }

  /// One thread of each block says how many elements of iterate k will come.
  __device__ void expect(unsigned k, unsigned elements) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier(k)),
                 "r"(elements * unsigned{sizeof(double)})
                 : "memory");
  }

  __device__ void send(unsigned k, unsigned index, double value, unsigned block) {
    asm volatile("st.async.shared::cluster.mbarrier::complete_tx::bytes.b64 [%0], %1, [%2];" ::"r"(
                     in_block(address(&slots_[k % slots][index]), block)),
                 "l"(__double_as_longlong(value)), "r"(in_block(barrier(k), block))
                 : "memory");
  }

  /// Until all of iterate k, from 1, has come.
  __device__ void wait(unsigned k) {
    cuassay::poll([&] {
      unsigned complete = 0;
      asm volatile("{ .reg .pred p;\n"
                   "mbarrier.try_wait.parity.acquire.cluster.shared::cta.b64 p, [%1], %2;\n"
                   "selp.u32 %0, 1, 0, p; }"
                   : "=r"(complete)
                   : "r"(barrier(k)), "r"((k - 1) / 2 % 2)
                   : "memory");
      return complete != 0;
    });
  }

private:
  static constexpr unsigned slots = 4;

  __device__ static unsigned address(const void* shared) {
    return static_cast<unsigned>(__cvta_generic_to_shared(shared));
  }
  __device__ static unsigned in_block(unsigned local, unsigned block) {
    unsigned remote = 0;
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(remote) : "r"(local), "r"(block));
    return remote;
  }
  [[nodiscard]] __device__ unsigned barrier(unsigned k) const { return address(&barriers_[k % 2]); }

  alignas(sizeof(double2)) double slots_[slots][Size];
  std::uint64_t barriers_[2];
};

} // namespace jacobi

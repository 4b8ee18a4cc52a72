// A few blocks copy a and b to device memory, and count each panel's pieces as they arrive. All
// blocks take tiles of c in turn, wait for their two panels, and write the result to the host.
#include "fused.hpp"

#include "tile.cuh"

#include <algorithm>
#include <cuassay/cuda/buffers.hpp>
#include <cuassay/cuda/cooperative.hpp>
#include <cuda/atomic>

namespace unified_memory {

namespace {

using cuassay::DeviceBuffer;

constexpr unsigned warp_size = 32;
constexpr unsigned block_warps = tile_threads / warp_size;
// Enough reads in flight to fill the bus. With more, the writes of c queue behind them.
constexpr unsigned most_uploaders = 24;

/// In a sector of its own, since polling slows the updates of its neighbours.
struct alignas(32) Counter {
  unsigned value;

  __device__ auto atomic() { return cuda::atomic_ref<unsigned, cuda::thread_scope_device>(value); }
  __device__ unsigned take() { return atomic().fetch_add(1, cuda::memory_order_relaxed); }
};

enum : unsigned { next_piece, next_task, first_panel };

struct Work {
  View host_a, host_b, host_c, a, b;
  unsigned uploaders;
  std::size_t piece_count, task_count, counter_count;
  const Piece* pieces;
  const Task* tasks;
  /// Launches swap the two, and each zeroes the spare ones for the next.
  Counter *counters, *spare;
};

/// It waits for no other block, so the waits of the others end.
template <unsigned Width>
__device__ void upload_pieces(const Work& work) {
  // A warp spans a piece's row, or half of it.
  constexpr unsigned span = piece_columns < warp_size * Width ? piece_columns : warp_size * Width;
  const unsigned lane = threadIdx.x % warp_size;
  unsigned index = blockIdx.x * block_warps + threadIdx.x / warp_size;
  while (index < work.piece_count) {
    const Piece piece = work.pieces[index];
    constexpr unsigned packs = piece_rows * span / Width / warp_size;
    Pack<Width> held[piece_columns / span][packs]{};
    const auto each = [&](const View& matrix, const auto& move) {
#pragma unroll
      for (unsigned part = 0; part < piece_columns / span; ++part) {
        for_own_packs<piece_rows, span, Width, warp_size>(
            matrix, piece.row, piece.column + part * span, lane,
            [&](unsigned i, unsigned, unsigned, bool inside, float* element) {
              if (inside) move(held[part][i], element);
            });
      }
    };
    each(piece.of_a ? work.host_a : work.host_b,
         [](Pack<Width>& own, float* from) { own = pack_at<Width>(from); });
    if (lane == 0) index = work.uploaders * block_warps + work.counters[next_piece].take();
    index = __shfl_sync(~0U, index, 0);
    each(piece.of_a ? work.a : work.b,
         [](const Pack<Width>& own, float* to) { store_pack(to, own); });
    __syncwarp();
    if (lane == 0) {
      work.counters[first_panel + piece.panel].atomic().fetch_add(1, cuda::memory_order_release);
    }
  }
}

__device__ void await(const Work& work, Arrival arrival) {
  const auto arrived = work.counters[first_panel + arrival.panel].atomic();
  cuassay::poll([&] {
    if (arrived.load(cuda::memory_order_acquire) == arrival.pieces) return true;
    __nanosleep(200);
    return false;
  });
}

template <unsigned Width>
__global__ void __launch_bounds__(tile_threads, tile_blocks_per_sm)
    fused_kernel(const __grid_constant__ Work work) {
  if (blockIdx.x == gridDim.x - 1) {
    for (unsigned i = threadIdx.x; i < work.counter_count; i += tile_threads) {
      work.spare[i].value = 0;
    }
  }
  if (blockIdx.x < work.uploaders) upload_pieces<Width>(work);
  __shared__ unsigned index;
  for (;;) {
    __syncthreads();
    if (threadIdx.x == 0) index = work.counters[next_task].take();
    __syncthreads();
    if (index >= work.task_count) return;
    const Task task = work.tasks[index];
    if (threadIdx.x == 0) await(work, task.of_a);
    if (threadIdx.x == warp_size) await(work, task.of_b);
    __syncthreads();
    multiply_tile<fused_side, Width>(work.a, work.b, work.host_c, task.row, task.column, false);
  }
}

class Fused {
public:
  Fused(const Job& job, const FusedOrder& order)
      : job_(&job), kernel_(in_fours(job.matrices.a.host) ? fused_kernel<4> : fused_kernel<1>),
        blocks_(std::min(cuassay::resident_blocks(kernel_, tile_threads),
                         most_uploaders + static_cast<unsigned>(order.tasks.size()))),
        pieces_(order.pieces.size()), tasks_(order.tasks.size()),
        counters_(first_panel + order.panels), spare_(counters_.size()),
        work_{.host_a = mapped(job.matrices.a),
              .host_b = mapped(job.matrices.b),
              .host_c = mapped(job.matrices.c),
              .a = job.matrices.a.device,
              .b = job.matrices.b.device,
              .uploaders = std::min(most_uploaders, blocks_),
              .piece_count = pieces_.size(),
              .task_count = tasks_.size(),
              .counter_count = counters_.size(),
              .pieces = pieces_.data(),
              .tasks = tasks_.data(),
              .counters = counters_.data(),
              .spare = spare_.data()} {
    pieces_.upload(order.pieces, job.stream);
    tasks_.upload(order.tasks, job.stream);
    CUASSAY_CUDA(cudaMemsetAsync(counters_.data(), 0, counters_.bytes(), job.stream));
    CUASSAY_CUDA(cudaStreamSynchronize(job.stream));
  }

  void enqueue() {
    cuassay::launch_cooperative(kernel_, blocks_, tile_threads, 0, job_->stream, work_);
    std::swap(work_.counters, work_.spare);
    job_->multiplied.record(job_->stream);
  }

private:
  const Job* job_;
  void (*kernel_)(Work);
  unsigned blocks_;
  DeviceBuffer<Piece> pieces_;
  DeviceBuffer<Task> tasks_;
  DeviceBuffer<Counter> counters_, spare_;
  Work work_;
};

} // namespace

std::function<void()> fused(const Job& job, const FusedOrder& order) {
  return [fused = std::make_shared<Fused>(job, order)] { fused->enqueue(); };
}

} // namespace unified_memory

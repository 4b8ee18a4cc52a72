// For n up to 512: one cluster keeps the matrix in its registers, already widened to double.
// A block owns 32 rows, and each of its warps an eighth of their columns.
#include <cuassay/dispatch.hpp>

#include "jacobi/gpu/warp.cuh"
#include "jacobi/methods.hpp"

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
#define JACOBI_HAS_CLUSTERS
#endif

#ifdef JACOBI_HAS_CLUSTERS
#include "jacobi/gpu/cluster_exchange.cuh"
#endif

namespace jacobi {

namespace {

constexpr unsigned warps = 8;
constexpr unsigned threads = warps * warp_size;
constexpr unsigned block_rows = warp_size;
constexpr unsigned most_blocks = 16;

#ifdef JACOBI_HAS_CLUSTERS

// After the product, some warps finish the rows and send them while the others measure the step.
constexpr unsigned senders = 4;
constexpr unsigned watchers = warps - senders;

/// One warp's columns of the block's rows. Slot s of a lane holds the row `lane ^ s * spacing`, so
/// that partners add their sums without having to choose among them.
template <unsigned Pitch>
class Panel {
public:
  __device__ explicit Panel(const DeviceProblem& problem) {
#pragma unroll
    for (unsigned slot = 0; slot < lane_rows; ++slot) {
      const unsigned row = blockIdx.x * block_rows + (lane_index() ^ (slot * spacing));
      const auto* entries = reinterpret_cast<const float2*>(problem.matrix);
#pragma unroll
      for (unsigned j = 0; j < lane_pairs; ++j) {
        const float2 pair = row < problem.n ? entries[row * Pitch / 2 + pair_index(j)] : float2{};
        pairs_[slot][j] = {pair.x, pair.y};
      }
    }
  }

  /// Lane r gets this warp's part of row r's product.
  [[nodiscard]] __device__ double multiply(const double* x) const {
    double2 halves[lane_rows] = {};
#pragma unroll
    for (unsigned j = 0; j < lane_pairs; ++j) {
      const double2 pair = reinterpret_cast<const double2*>(x)[pair_index(j)];
#pragma unroll
      for (unsigned slot = 0; slot < lane_rows; ++slot) {
        halves[slot].x = fma(pairs_[slot][j].x, pair.x, halves[slot].x);
        halves[slot].y = fma(pairs_[slot][j].y, pair.y, halves[slot].y);
      }
    }
    double sums[lane_rows];
#pragma unroll
    for (unsigned slot = 0; slot < lane_rows; ++slot) {
      sums[slot] = halves[slot].x + halves[slot].y;
      if (slot != 0) sums[slot] = from_partner(sums[slot], slot * spacing);
    }
    return tree_sum<lane_rows>(sums);
  }

private:
  static constexpr unsigned lane_rows = 4;
  static constexpr unsigned spacing = warp_size / lane_rows;
  static constexpr unsigned lane_pairs = Pitch / 2 / warps / lane_rows;

  __device__ static unsigned pair_index(unsigned j) {
    return (warp_index() * lane_pairs + j) * lane_rows + lane_index() / spacing;
  }

  double2 pairs_[lane_rows][lane_pairs];
};

/// Follows a thread's share of x from one iterate to the next.
template <unsigned Pitch>
class Watcher {
public:
  /// The sum of |dx| over the warp's share since the last call.
  __device__ double moved(const double* x) {
    double changes[share];
#pragma unroll
    for (unsigned i = 0; i < share; ++i) {
      const double now = x[(threadIdx.x - senders * warp_size) + i * watchers * warp_size];
      changes[i] = fabs(now - before_[i]);
      before_[i] = now;
    }
    return warp_sum(tree_sum<share>(changes));
  }

private:
  static constexpr unsigned share = Pitch / (watchers * warp_size);

  double before_[share] = {};
};

/// Every block sees all of x, so each works out the step for itself, and they all stop together.
/// That happens while x is in flight, and the verdict on an iterate comes two iterates later.
template <unsigned Pitch>
__device__ void solve_in_cluster(const DeviceProblem& problem) {
  __shared__ ClusterExchange<Pitch> exchange;
  __shared__ double row_parts[2][warps][block_rows];
  __shared__ double step_parts[2][watchers];

  const Panel<Pitch> panel(problem);
  const unsigned row = blockIdx.x * block_rows + lane_index();
  const Equation equation = row < problem.n ? problem.equations[row] : Equation{};
  double history[3] = {}; // This lane's unknown, newest first.
  Watcher<Pitch> watcher;
  Progress progress{-2, 0};
  exchange.open();

  bool stop = false;
  for (unsigned k = 0; !stop; ++k) {
    row_parts[k % 2][warp_index()][lane_index()] = panel.multiply(exchange.iterate(k));
    __syncthreads();

    if (warp_index() < senders) {
      const double product = tree_sum<warps, block_rows>(&row_parts[k % 2][0][lane_index()]);
      history[2] = history[1];
      history[1] = history[0];
      history[0] = equation.relax(history[0], product);
#pragma unroll
      for (unsigned first = 0; first < most_blocks; first += senders) {
        const unsigned block = first + warp_index();
        if (block < gridDim.x) exchange.send(k + 1, row, history[0], block);
      }
    } else {
      if (threadIdx.x == threads - 1) exchange.expect(k + 1, gridDim.x * block_rows);
      const double moved = watcher.moved(exchange.iterate(k));
      if (lane_index() == 0) step_parts[k % 2][warp_index() - senders] = moved;
    }
    if (++progress.iterations > 0) progress.step = tree_sum<watchers>(step_parts[(k + 1) % 2]);
    stop = problem.stop.reached(progress);
    exchange.wait(k + 1);
  }

  if (warp_index() == 0 && row < problem.n) problem.iterate(progress.iterations)[row] = history[2];
  if (cuassay::thread_index() == 0) *problem.progress = progress;
  sync_cluster(); // No block may leave with its stores in flight.
}

#endif

template <unsigned Pitch>
__global__ void __launch_bounds__(threads, 1)
    solve_cluster([[maybe_unused]] DeviceProblem problem) {
#ifdef JACOBI_HAS_CLUSTERS
  solve_in_cluster<Pitch>(problem);
#endif
}

class ClusterLaunch {
public:
  explicit ClusterLaunch(const Problem& problem)
      : blocks_(cuassay::blocks(problem.recipe.n, block_rows)), stream_(problem.stream) {
    cuassay::dispatch<128U, 256U, 384U, 512U>(padded(problem.recipe.n, strip_columns),
                                              [&](auto p) { kernel_ = solve_cluster<p.value>; });
  }

  [[nodiscard]] bool possible() const {
    cudaFuncAttributes compiled{};
    CUASSAY_CUDA(cudaFuncGetAttributes(&compiled, kernel_));
    if (compiled.ptxVersion < 90) return false; // Built for older GPUs: the kernel is empty.
    // A GPU may refuse more than 8 blocks, or have too few SMs side by side.
    cudaLaunchAttribute shape{};
    const cudaLaunchConfig_t config = configure(shape);
    int clusters = 0;
    cudaFuncSetAttribute(kernel_, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
    cudaOccupancyMaxActiveClusters(&clusters, kernel_, &config);
    return cudaGetLastError() == cudaSuccess && clusters > 0;
  }

  void operator()(const DeviceProblem& problem) const {
    cudaLaunchAttribute shape{};
    const cudaLaunchConfig_t config = configure(shape);
    CUASSAY_CUDA(cudaLaunchKernelEx(&config, kernel_, problem));
  }

private:
  cudaLaunchConfig_t configure(cudaLaunchAttribute& shape) const {
    shape.id = cudaLaunchAttributeClusterDimension;
    shape.val.clusterDim = {blocks_, 1, 1};
    return {blocks_, threads, 0, stream_, &shape, 1};
  }

  void (*kernel_)(DeviceProblem) = nullptr;
  unsigned blocks_;
  cudaStream_t stream_;
};

class Cluster : public GpuSolver {
public:
  Cluster(const Problem& problem, const ClusterLaunch& launch)
      : GpuSolver(problem), launch_(launch) {}

  void solve() override { launch_(device()); }

private:
  ClusterLaunch launch_;
};

/// Where doubles are slow, a cluster's few SMs lose more than its quick exchange gains.
bool gpu_suits_clusters() {
  return cuassay::device_attribute(cudaDevAttrClusterLaunch) != 0 &&
         cuassay::device_attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio) <= 4;
}

} // namespace

std::unique_ptr<Solver> make_persistent_cluster(const Problem& problem) {
  if (problem.recipe.n > std::size_t{most_blocks} * block_rows || !gpu_suits_clusters()) {
    return nullptr;
  }
  const ClusterLaunch launch(problem);
  return launch.possible() ? std::make_unique<Cluster>(problem, launch) : nullptr;
}

} // namespace jacobi

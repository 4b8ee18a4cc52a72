// A block on each SM owns some rows, and keeps as much of them on chip as fits beside x.
#include <algorithm>
#include <cuassay/cuda/cooperative.hpp>
#include <cuassay/cuda/fill.cuh>
#include <optional>

#include "jacobi/gpu/grid_exchange.cuh"
#include "jacobi/gpu/resident_share.cuh"
#include "jacobi/methods.hpp"

namespace jacobi {

namespace {

constexpr unsigned threads = resident_warps * warp_size;
constexpr unsigned words_in_flight = 4;

// With less of the matrix on chip, sharing out rows as SMs come free is faster than owning them.
constexpr unsigned most_tiles_per_kept = 64;

/// The row that a thread finishes, if any.
class OwnRow {
public:
  __device__ OwnRow(const DeviceProblem& problem, const Layout& layout)
      : index_(blockIdx.x * layout.block_bands * band_rows + threadIdx.x) {
    const unsigned band = threadIdx.x / band_rows;
    if (band >= layout.block_bands || index_ >= problem.n) return;
    const unsigned first_warp = band * problem.strips() / layout.warp_tiles;
    const unsigned last_warp = ((band + 1) * problem.strips() - 1) / layout.warp_tiles;
    first_part_ = first_warp * band_rows + threadIdx.x;
    parts_ = last_warp - first_warp + 1;
    equation_ = problem.equations[index_];
  }

  [[nodiscard]] __device__ bool exists() const { return parts_ != 0; }
  [[nodiscard]] __device__ unsigned index() const { return index_; }

  /// Leaves the row's parts at zero for the next iteration.
  [[nodiscard]] __device__ double relax(double x, double* parts) const {
    double taken[resident_warps];
#pragma unroll
    for (unsigned p = 0; p < resident_warps; ++p) {
      taken[p] = p < parts_ ? parts[first_part_ + p * band_rows] : 0;
      if (p < parts_) parts[first_part_ + p * band_rows] = 0;
    }
    return equation_.relax(x, tree_sum<resident_warps>(taken));
  }

private:
  unsigned index_;
  unsigned first_part_ = 0;
  unsigned parts_ = 0;
  Equation equation_{};
};

/// Every block sees all of x, so each works out the step for itself, and they all stop together.
/// That happens while the next iterate is in flight.
__global__ void __launch_bounds__(threads, 1)
    solve_resident(const __grid_constant__ DeviceProblem problem,
                   const __grid_constant__ Layout layout, GridExchange exchange) {
  extern __shared__ SharedTile shared[];
  __shared__ double step_parts[resident_warps];
  auto* const vector =
      reinterpret_cast<double*>(shared + std::size_t{layout.shared_tiles} * resident_warps);
  const Workspace workspace{shared, vector, vector + problem.pitch};
  for (unsigned i = threadIdx.x; i < problem.pitch + layout.parts(); i += threads) vector[i] = 0;

  const Share share(problem, layout, workspace);
  const OwnRow row(problem, layout);
  double x = 0;
  double moved = 0;
  for (std::int64_t done = 0;; ++done) {
    const auto k = static_cast<unsigned>(done);
    __syncthreads();
    if (done < problem.stop.max_iterations) share.multiply(k % 2 != 0);
    __syncthreads();

    double next = 0;
    if (row.exists()) {
      next = row.relax(x, workspace.parts);
      exchange.send(k + 1, row.index(), next);
    }
    moved = warp_sum(moved);
    if (lane_index() == 0) step_parts[warp_index()] = moved;
    __syncthreads();
    if (const Progress progress{done, tree_sum<resident_warps>(step_parts)};
        problem.stop.reached(progress)) {
      if (row.exists()) problem.iterate(done)[row.index()] = x;
      if (cuassay::thread_index() == 0) *problem.progress = progress;
      return;
    }

    x = next;
    moved = 0;
    exchange.receive<threads, words_in_flight>(k + 1, [&](unsigned index, double value) {
      double& element = workspace.element(index);
      moved += fabs(value - element);
      element = value;
    });
  }
}

struct Plan {
  Layout layout;
  unsigned blocks;
  std::size_t shared_bytes;
  std::size_t streamed_bytes;
};

/// Lets the kernel have all the shared memory that a block can, and says how much that is.
std::size_t claim_shared_memory() {
  cudaFuncAttributes compiled{};
  CUASSAY_CUDA(cudaFuncGetAttributes(&compiled, solve_resident));
  const int room = cuassay::device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) -
                   static_cast<int>(compiled.sharedSizeBytes);
  CUASSAY_CUDA(
      cudaFuncSetAttribute(solve_resident, cudaFuncAttributeMaxDynamicSharedMemorySize, room));
  return static_cast<std::size_t>(room);
}

std::optional<Plan> plan_for(std::size_t n) {
  const std::size_t bands = cuassay::ceil_div(n, band_rows);
  const std::size_t block_bands = cuassay::ceil_div(bands, cuassay::sm_count());
  if (block_bands * band_rows > threads) return std::nullopt;

  const std::size_t strips = cuassay::ceil_div(n, strip_columns);
  Layout layout{static_cast<unsigned>(block_bands),
                static_cast<unsigned>(cuassay::ceil_div(block_bands * strips, resident_warps)), 0};
  const std::size_t fixed = (strips * strip_columns + layout.parts()) * sizeof(double);
  const std::size_t room = claim_shared_memory();
  if (fixed > room) return std::nullopt;

  constexpr std::size_t tile_for_each_warp = resident_warps * sizeof(SharedTile);
  layout.shared_tiles = std::min(std::max(layout.warp_tiles, register_tiles) - register_tiles,
                                 static_cast<unsigned>((room - fixed) / tile_for_each_warp));
  const unsigned kept = std::min(layout.warp_tiles, register_tiles + layout.shared_tiles);
  if (layout.warp_tiles > kept * most_tiles_per_kept) return std::nullopt;

  const unsigned blocks = cuassay::blocks(bands, block_bands);
  return Plan{layout, blocks, fixed + layout.shared_tiles * tile_for_each_warp,
              blocks * tile_for_each_warp * (layout.warp_tiles - kept)};
}

class Resident : public GpuSolver {
public:
  Resident(const Problem& problem, const Plan& plan)
      : GpuSolver(problem), plan_(plan), words_(2 * std::size_t{problem_.pitch}) {
    problem_.l2_share = l2_share_for(plan.streamed_bytes);
  }

  void reset() override {
    GpuSolver::reset();
    cuassay::poison(words_, stream());
  }

  void solve() override {
    cuassay::launch_cooperative(solve_resident, plan_.blocks, threads, plan_.shared_bytes, stream(),
                                problem_, plan_.layout,
                                GridExchange{words_.data(), problem_.n, problem_.pitch});
  }

private:
  DeviceProblem problem_ = device();
  Plan plan_;
  cuassay::DeviceBuffer<GridExchange::Word> words_;
};

} // namespace

std::unique_ptr<Solver> make_persistent_resident(const Problem& problem) {
  cuassay::require_cooperative_launch();
  const std::optional<Plan> plan = plan_for(problem.recipe.n);
  return plan ? std::make_unique<Resident>(problem, *plan) : nullptr;
}

} // namespace jacobi

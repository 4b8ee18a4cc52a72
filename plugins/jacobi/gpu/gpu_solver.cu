#include "jacobi/gpu/gpu_solver.hpp"

#include <cuassay/cuda/fill.cuh>

namespace jacobi {

namespace {

constexpr unsigned fill_threads = 256;

/// A block to a row.
__global__ void fill_matrix(float* matrix, const Generator* generators, std::size_t n,
                            std::size_t pitch) {
  const std::size_t i = blockIdx.x;
  for (std::size_t j = threadIdx.x; j < pitch; j += fill_threads) {
    matrix[i * pitch + j] = i < n && j < n ? entry(generators, i, j) : 0;
  }
}

template <class T>
void clear(const cuassay::DeviceBuffer<T>& buffer, cudaStream_t stream) {
  CUASSAY_CUDA(cudaMemsetAsync(buffer.data(), 0, buffer.bytes(), stream));
}

} // namespace

unsigned l2_share_for(std::size_t bytes) {
  // A large L2 is two halves, which may each hold a copy of a line.
  const auto room = static_cast<std::size_t>(cuassay::device_attribute(cudaDevAttrL2CacheSize)) / 2;
  return bytes <= room ? l2_whole : static_cast<unsigned>(room * l2_whole / bytes);
}

struct GpuSolver::DeviceSystem {
  DeviceSystem(const Recipe& recipe, cudaStream_t stream)
      : rows(padded(recipe.n, group_rows)), pitch(padded(recipe.n, strip_columns)),
        matrix(cuassay::checked_product(rows, pitch)), equations(recipe.n) {
    const auto system = system_of(recipe);
    const cuassay::DeviceBuffer<Generator> generators(recipe.n);
    generators.upload(system->generators, stream);
    equations.upload(equations_of(*system), stream);
    fill_matrix<<<cuassay::blocks(rows, 1), fill_threads, 0, stream>>>(
        matrix.data(), generators.data(), recipe.n, pitch);
    CUASSAY_CUDA(cudaStreamSynchronize(stream));
  }

  std::size_t rows, pitch;
  cuassay::DeviceBuffer<float> matrix;
  cuassay::DeviceBuffer<Equation> equations;
};

GpuSolver::GpuSolver(const Problem& problem)
    : stream_(problem.stream),
      system_(cuassay::cached(
          "device system", [&] { return DeviceSystem(problem.recipe, problem.stream); },
          problem.recipe.cache_key())),
      vectors_(2 * system_->pitch), group_steps_(2 * system_->rows / group_rows),
      device_{system_->matrix.data(),
              system_->equations.data(),
              static_cast<unsigned>(problem.recipe.n),
              static_cast<unsigned>(system_->pitch),
              l2_share_for(system_->matrix.bytes()),
              problem.stop,
              vectors_.data(),
              group_steps_.data(),
              finished_groups_.data(),
              progress_.data()} {}

void GpuSolver::reset() {
  clear(vectors_, stream_);
  clear(finished_groups_, stream_);
  clear(progress_, stream_);
  cuassay::poison(cuassay::DeviceSpan(device_.iterate(1), device_.n), stream_);
}

Solution GpuSolver::solution() const {
  const Progress progress = progress_.to_host()[0];
  const std::vector<double> vectors = vectors_.to_host();
  const double* x = vectors.data() + (device_.iterate(progress.iterations) - device_.vectors);
  return {{x, x + device_.n}, progress};
}

} // namespace jacobi

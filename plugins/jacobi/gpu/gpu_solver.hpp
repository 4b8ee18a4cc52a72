#pragma once

#include <cuassay/cuda/buffers.hpp>
#include <cuassay/cuda/device.hpp>
#include <memory>

#include "jacobi/solver.hpp"

namespace jacobi {

inline constexpr unsigned warp_size = 32;

// A warp multiplies a tile at a time: the crossing of a band of rows with a strip of columns.
inline constexpr unsigned band_rows = 4;
inline constexpr unsigned strip_columns = 4 * warp_size;

/// The rows that a block updates at once when the matrix comes from memory.
inline constexpr unsigned group_rows = 2 * band_rows;

inline constexpr unsigned l2_whole = 1024;

/// For a kernel that reads so many bytes of the matrix in each iteration.
unsigned l2_share_for(std::size_t bytes);

/// What every kernel is given. Zeros pad the row-major matrix to whole groups and strips, and the
/// vectors to whole strips, so that no inner loop tests an edge.
struct DeviceProblem {
  const float* matrix;
  const Equation* equations;
  unsigned n;
  unsigned pitch;
  unsigned l2_share; ///< Of `l2_whole`: how many of the tiles that are read should stay in L2.
  Stop stop;
  double* vectors;
  double* group_steps;       ///< Each group's part of the step, with room for two iterations.
  unsigned* finished_groups; ///< Wraps to zero with each iteration's last.
  Progress* progress;

  [[nodiscard]] CUASSAY_HOST_DEVICE unsigned strips() const { return pitch / strip_columns; }
  [[nodiscard]] CUASSAY_HOST_DEVICE unsigned groups() const {
    return (n + group_rows - 1) / group_rows;
  }
  /// Where the vector lies after that many iterations.
  [[nodiscard]] CUASSAY_HOST_DEVICE double* iterate(std::int64_t iterations) const {
    return vectors + (iterations & 1) * pitch;
  }
};

/// The memory that all GPU methods use.
class GpuSolver : public Solver {
public:
  explicit GpuSolver(const Problem& problem);

  void reset() override;
  [[nodiscard]] Solution solution() const override;

protected:
  [[nodiscard]] const DeviceProblem& device() const { return device_; }
  [[nodiscard]] cudaStream_t stream() const { return stream_; }

private:
  struct DeviceSystem;

  cudaStream_t stream_;
  std::shared_ptr<const DeviceSystem> system_;
  cuassay::DeviceBuffer<double> vectors_, group_steps_;
  cuassay::DeviceBuffer<unsigned> finished_groups_{1};
  cuassay::DeviceBuffer<Progress> progress_{1};
  DeviceProblem device_;
};

inline std::size_t padded(std::size_t count, std::size_t multiple) {
  return cuassay::ceil_div(count, multiple) * multiple;
}

} // namespace jacobi

#pragma once

#include "jacobi/gpu/step.hpp"

namespace jacobi {

/// The methods in which the host waits for each iteration and tests convergence itself. An
/// iteration is one kernel and a copy of the progress; the methods differ in how they launch those.
class HostDriven : public GpuSolver {
public:
  using GpuSolver::GpuSolver;

  void solve() final;

protected:
  virtual void launch(const Step& step) = 0;

  /// Puts the kernel and the copy on the stream.
  void enqueue(const Step& step) const;

  /// Takes a DeviceProblem and a Step, and `sweep_threads` threads for each group of rows.
  static void* kernel();
  [[nodiscard]] Progress* host_progress() const { return host_progress_.data(); }

private:
  cuassay::PinnedBuffer<Progress> host_progress_{1};
};

} // namespace jacobi

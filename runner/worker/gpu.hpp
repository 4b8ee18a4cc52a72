#pragma once

#include "protocol/heartbeat.hpp"
#include "worker/gate.hpp"

#include <functional>
#include <optional>

namespace cuassay {

/// The lane's GPU, held against other runs, with what timing needs. It lasts until the process
/// ends, and frees nothing: that is quicker, and safe after a fault.
class Gpu {
public:
  using Work = std::function<void()>;

  /// Waits for any other run on this GPU, starts CUDA and warms the GPU up.
  Gpu(int ordinal, bool profiled, Heartbeat& heartbeat);

  [[nodiscard]] int ordinal() const { return ordinal_; }
  [[nodiscard]] cudaStream_t stream() const { return stream_; }
  /// The resolution of event timing, in seconds.
  [[nodiscard]] double tick() const { return tick_; }

  /// Enqueues a write as large as L2.
  void flush_cache() const;
  /// Enqueues a reading of the clock, which a gated sample takes by itself.
  void read_clock();
  /// Whether the latest reading was well below the rated clock.
  [[nodiscard]] bool throttled() const;

  /// The seconds between events around what `work` enqueues.
  double time_ungated(const Work& work);
  /// The same behind the gate; none if `work` blocked for `patience` seconds.
  std::optional<double> time_gated(const Work& work, double patience);

  /// Waits for the whole device. Throws a kernel's fault.
  static void synchronize();
  /// False after a fault that only a new process clears.
  static bool is_healthy();
  /// Whether what a plugin has kept, such as a thousand streams, slows every wait for the device.
  /// That would change how later points are timed. The device must be idle.
  [[nodiscard]] bool is_encumbered() const;

private:
  void enqueue_between_events(const Work& work);
  [[nodiscard]] double elapsed() const;
  void warm_up();

  int ordinal_;
  Descriptor lock_;
  std::optional<Gate> gate_; // None under a profiler, which serialises launches.
  cudaStream_t stream_ = nullptr;
  cudaEvent_t start_ = nullptr, stop_ = nullptr;
  void* scratch_ = nullptr;
  std::size_t l2_size_ = 0;
  double rated_clock_ = 0;
  double first_idle_wait_ = 0;
  double tick_ = 1.024e-6; // The coarsest known, until measured.
};

} // namespace cuassay

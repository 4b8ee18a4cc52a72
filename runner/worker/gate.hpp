#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

namespace cuassay {

/// Holds a stream while the host enqueues a sample, so that the time of enqueueing stays out of
/// the result. It also reads the SM clock, just before the sample.
class Gate {
public:
  /// Mapped into the device.
  struct State {
    std::uint32_t open, expired;
    float clock;
  };

  Gate();

  /// Enqueues the gate. It opens by itself after `patience` seconds.
  void close(cudaStream_t stream, double patience);
  void open() { state_->open = 1; }

  /// These two hold once the stream has passed the gate.
  [[nodiscard]] bool expired() const { return state_->expired != 0; }
  [[nodiscard]] double clock() const { return state_->clock; } ///< Hertz.

private:
  volatile State* state_ = nullptr; // Lives as long as the process.
};

} // namespace cuassay

#pragma once

#include "model/enum_names.hpp"
#include "system/file.hpp"

#include <atomic>

namespace cuassay {

enum class Phase : std::uint8_t {
  idle,
  waiting_for_gpu,
  starting_cuda,
  load,
  describe,
  setup,
  reset,
  run,
  after_sample,
  verify,
  report,
  destroy
};
template <>
inline constexpr auto enum_names<Phase> =
    names("the worker", "the wait for the GPU", "CUDA's start", "load", "describe", "setup",
          "reset", "run", "after_sample", "verify", "report", "destroy");

/// What a worker is doing, in memory that it shares with the supervisor. Telling costs no system
/// call, and the last word survives a crash.
class Heartbeat {
public:
  /// Maps the file, which either side may do first.
  explicit Heartbeat(const Descriptor& file);

  void enter(Phase phase);
  [[nodiscard]] Phase phase() const;
  /// Changes with each call of enter.
  [[nodiscard]] std::uint64_t beat() const { return word_->load(std::memory_order_relaxed); }

  /// A worker's last word when a plugin has closed every other way of telling.
  void mark_lost_descriptor();
  [[nodiscard]] bool has_lost_descriptor() const;

private:
  using Word = std::atomic<std::uint64_t>; // A count of calls, with phase and mark in its low byte.
  std::unique_ptr<Word, void (*)(Word*)> word_;
};

} // namespace cuassay

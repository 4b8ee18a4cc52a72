#pragma once

#include <atomic>
#include <barrier>
#include <functional>
#include <vector>

namespace cuassay {

/// What the lanes that run a step together share. Each meets the others four times a round: before
/// its samples, after them, once its outcome is known, and once it has tidied up.
struct Lockstep {
  Lockstep(std::ptrdiff_t count, std::size_t rounds)
      : lanes(count), meetings(count), loaded_lanes(rounds) {}

  std::ptrdiff_t lanes;
  std::barrier<> meetings;
  /// By round: how many lanes are known to have kept up their load.
  std::vector<std::atomic<std::ptrdiff_t>> loaded_lanes;
};

/// One lane's part in a Lockstep. Given none, it never waits.
class Attendance {
public:
  explicit Attendance(Lockstep* lockstep) : lockstep_(lockstep) {}

  /// Waits for the other lanes, unless this round's sampling is over.
  void meet();
  /// Waits for every lane's outcome, then calls `tidy_up` while no lane runs a point. True if all
  /// of them kept up their load.
  bool end_round(bool kept_load, const std::function<void()>& tidy_up);

  /// In the current round.
  [[nodiscard]] bool has_met() const { return meetings_held_ > 0; }

private:
  [[nodiscard]] bool owes_meeting() const;

  Lockstep* lockstep_;
  std::size_t round_ = 0;
  int meetings_held_ = 0;
};

} // namespace cuassay

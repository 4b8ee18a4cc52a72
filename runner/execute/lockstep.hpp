#pragma once

#include <atomic>
#include <barrier>
#include <vector>

namespace cuassay {

/// What the lanes that run a step together share. Each meets the others three times a round: before
/// its samples, after them, and once its outcome is known.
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
  /// Holds the meetings that this lane's worker never reached.
  void await_end_of_sampling();
  /// Waits for every lane's outcome. True if all of them kept up their load.
  bool end_round(bool kept_load);

  /// In the current round.
  [[nodiscard]] bool has_met() const { return meetings_held_ > 0; }

private:
  [[nodiscard]] bool owes_meeting() const;

  Lockstep* lockstep_;
  std::size_t round_ = 0;
  int meetings_held_ = 0;
};

} // namespace cuassay

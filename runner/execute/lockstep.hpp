#pragma once

#include <atomic>
#include <barrier>
#include <vector>

namespace cuassay {

/// What the lanes that run a step together share. Each meets the others twice a round: before its
/// samples and after them.
struct Lockstep {
  Lockstep(std::ptrdiff_t lanes, std::size_t rounds) : meetings(lanes), lacked_load(rounds) {}

  std::barrier<> meetings;
  /// By round. A lane that fails to keep up its load says so before the round's last meeting.
  std::vector<std::atomic<bool>> lacked_load;
};

/// One lane's part in a Lockstep. Given none, it never waits.
class Attendance {
public:
  explicit Attendance(Lockstep* lockstep) : lockstep_(lockstep) {}

  /// Waits for the other lanes, unless this round's meetings are over.
  void meet();
  /// Tells the lanes that may still be sampling that this one gives them no load.
  void drop_load();
  /// The other lanes wait at the meetings that this one's worker never reached.
  void end_round();

  // These two concern the current round.
  [[nodiscard]] bool has_met() const { return meetings_held_ > 0; }
  [[nodiscard]] bool lacked_load() const { return lockstep_ && lockstep_->lacked_load.at(round_); }

private:
  [[nodiscard]] bool owes_meeting() const;

  Lockstep* lockstep_;
  std::size_t round_ = 0;
  int meetings_held_ = 0;
};

} // namespace cuassay

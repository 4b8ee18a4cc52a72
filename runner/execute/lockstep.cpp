#include "execute/lockstep.hpp"

#include "protocol/messages.hpp"

namespace cuassay {

bool Attendance::owes_meeting() const { return lockstep_ && meetings_held_ < meetings_per_task; }

void Attendance::meet() {
  if (!owes_meeting()) return;
  ++meetings_held_;
  lockstep_->meetings.arrive_and_wait();
}

bool Attendance::end_round(bool kept_load, const std::function<void()>& tidy_up) {
  if (lockstep_ == nullptr) {
    tidy_up();
    return true;
  }
  while (owes_meeting()) meet(); // Those that this lane's worker never reached.
  meetings_held_ = 0;
  std::atomic<std::ptrdiff_t>& loaded = lockstep_->loaded_lanes.at(round_++);
  if (kept_load) ++loaded;
  // A lane that waits at a meeting learns only after it that its worker has died.
  lockstep_->meetings.arrive_and_wait();
  tidy_up();
  lockstep_->meetings.arrive_and_wait();
  return loaded == lockstep_->lanes;
}

} // namespace cuassay

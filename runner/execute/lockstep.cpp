#include "execute/lockstep.hpp"

#include "protocol/messages.hpp"

namespace cuassay {

bool Attendance::owes_meeting() const { return lockstep_ && meetings_held_ < meetings_per_task; }

void Attendance::meet() {
  if (!owes_meeting()) return;
  ++meetings_held_;
  lockstep_->meetings.arrive_and_wait();
}

void Attendance::await_end_of_sampling() {
  while (owes_meeting()) meet();
}

bool Attendance::end_round(bool kept_load) {
  if (lockstep_ == nullptr) return true;
  await_end_of_sampling();
  meetings_held_ = 0;
  std::atomic<std::ptrdiff_t>& loaded = lockstep_->loaded_lanes.at(round_++);
  if (kept_load) ++loaded;
  // A lane that waits at a meeting learns only after it that its worker has died.
  lockstep_->meetings.arrive_and_wait();
  return loaded == lockstep_->lanes;
}

} // namespace cuassay

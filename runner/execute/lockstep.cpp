#include "execute/lockstep.hpp"

#include "protocol/messages.hpp"

namespace cuassay {

bool Attendance::owes_meeting() const { return lockstep_ && meetings_held_ < meetings_per_task; }

void Attendance::meet() {
  if (!owes_meeting()) return;
  ++meetings_held_;
  lockstep_->meetings.arrive_and_wait();
}

void Attendance::drop_load() {
  if (owes_meeting()) lockstep_->lacked_load.at(round_) = true;
}

void Attendance::end_round() {
  drop_load();
  while (owes_meeting()) meet();
  meetings_held_ = 0;
  ++round_;
}

} // namespace cuassay

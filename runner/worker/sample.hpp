#pragma once

#include "worker/instance.hpp"

namespace cuassay {

/// The resolution of a kind of timing, in seconds.
double tick_of(TimingKind timing, const Session& session);

/// Resets, runs and times an instance once. None if the gate, held for `patience` seconds, expired.
std::optional<double> take_sample(Instance& instance, TimingKind timing, const Configure& settings,
                                  double patience = 0);

/// Runs an instance untimed and verifies it. Fails it if its work escapes the stream.
/// Gives the first run's cost, unless there was none.
std::optional<double> warm_up(Instance& instance, const Configure& settings);

} // namespace cuassay

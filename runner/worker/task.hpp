#pragma once

#include "worker/session.hpp"

namespace cuassay {

/// Takes one point from setup to destroy, interleaved with its baseline if it has one.
Outcome perform(Session& session, const Task& task);

} // namespace cuassay

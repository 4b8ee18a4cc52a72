#pragma once

#include "model/device.hpp"

namespace cuassay {

/// The worker's whole life: answers requests until the supervisor hangs up.
int serve(Machine (*probe)());

} // namespace cuassay

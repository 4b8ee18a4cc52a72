#pragma once

#include "report/step_digest.hpp"

namespace cuassay {

/// A step's rows for a terminal, with a legend. Metrics give way to keep it within the page.
std::string step_table(const StepDigest& digest);

} // namespace cuassay

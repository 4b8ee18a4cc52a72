#pragma once

#include "model/description.hpp"

namespace cuassay {

/// A JSON Schema (draft 7) for scenario files that use these plugins.
std::string scenario_schema(const std::vector<Description>& plugins);

} // namespace cuassay

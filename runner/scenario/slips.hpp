#pragma once

#include "scenario/diagnostics.hpp"

#include <optional>

namespace cuassay {

/// Looks for a slip of typing or pasting that explains why YAML failed between two places.
std::optional<Mistake> find_slip(const SourceText& origin, Place first, Place last);

} // namespace cuassay

#pragma once

#include "scenario/diagnostics.hpp"

#include <optional>

namespace cuassay {

/// A carriage return with no line feed after it. Editors show a new line there, but yaml-cpp reads
/// on, so a comment would hide what follows.
std::optional<Mistake> find_bare_return(const SourceText& origin);

/// Looks for a slip of typing or pasting that explains why YAML failed between two places.
std::optional<Mistake> find_slip(const SourceText& origin, Place first, Place last);

} // namespace cuassay

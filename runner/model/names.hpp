#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cuassay {

/// Whether the text matches [a-z][a-z0-9_]*, and is short enough to name a file.
bool is_valid_name(std::string_view name);

/// `vars`, `device` and the keywords of expressions.
bool is_reserved_name(std::string_view name);

/// "; did you mean 'x'?" for the nearest candidate, or else "; expected one of: ..." or nothing.
std::string suggestion(std::string_view typed, const std::vector<std::string>& candidates);

} // namespace cuassay

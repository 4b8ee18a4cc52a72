#pragma once

#include <string>
#include <string_view>

namespace cuassay {

/// Any bytes as text for XML, HTML or SVG, in an element or a quoted attribute. What those cannot
/// hold (control characters, invalid UTF-8) becomes a visible escape.
std::string escape_markup(std::string_view text);

} // namespace cuassay

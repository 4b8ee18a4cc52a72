#pragma once

#include "system/file.hpp"

namespace cuassay {

/// From now on, `log` appends to this file. Until then it does nothing.
void open_log(const fs::path& path);

void log(std::string_view line);

} // namespace cuassay

// A job that may not join a run leaves its reason where the person who submitted it will see it.
#pragma once

#include "system/file.hpp"

#include <vector>

namespace cuassay {

void leave_refusal(const fs::path& run_folder, const std::string& reason);

/// Each different reason once.
std::vector<std::string> read_refusals(const fs::path& run_folder);

void clear_refusals(const fs::path& run_folder);

} // namespace cuassay

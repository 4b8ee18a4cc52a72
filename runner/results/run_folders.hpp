// From a command's arguments to the runs that it reads.
#pragma once

#include "results/stored_run.hpp"

namespace cuassay {

/// Each argument is a run's folder, or holds such folders at any depth, which are taken in order
/// of name. A run reached twice is opened once. Throws InputError for an argument with no run.
std::vector<StoredRun> open_runs(const std::vector<std::string>& arguments);

/// Throws InputError if `output` cannot be a file, or would replace a part of one of the runs.
void check_output(const std::filesystem::path& output, const std::vector<StoredRun>& runs);

} // namespace cuassay

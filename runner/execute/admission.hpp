#pragma once

#include "results/lanes.hpp"
#include "results/stored_run.hpp"

namespace cuassay {

/// These three throw InputError.
void refuse_edited_scenario(const std::filesystem::path& folder);
void refuse_changed_plugins(const StoredRun& run);
/// From another directory, a plugin's relative paths would name other files.
void refuse_lost_directory(const StoredRun& run);

/// The lanes on which this machine can do a site's work, binding the site if it is the first.
/// Throws InputError if a plugin, the driver or a GPU model differs from the run's, since such
/// numbers must not be mixed.
std::vector<Lane> admit(StoredRun& run, std::uint32_t site, const Machine& machine);

} // namespace cuassay

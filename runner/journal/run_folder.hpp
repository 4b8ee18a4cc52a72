#pragma once

#include "journal/entry.hpp"
#include "journal/manifest.hpp"
#include "model/share.hpp"
#include "system/file.hpp"

namespace cuassay {

/// Fills `folder`, which must be new or empty. It is a run once run.json is there, which is
/// written last. Throws InputError.
void create_run_folder(const fs::path& folder, const Manifest& manifest, std::string_view scenario);

/// With the machines that have been bound since. Throws InputError.
Manifest read_manifest(const fs::path& folder);

/// The scenario as it was run. scenario.yaml is a copy for people, who may edit it.
fs::path frozen_scenario(const fs::path& folder);

/// Fixes a site's machine unless another process has, and gives the one that holds.
Machine bind_site(const fs::path& folder, std::uint32_t site, const Machine& machine);

/// Journal files are numbered from 1, in the order in which they were begun.
fs::path journal_file(const fs::path& folder, std::size_t number);
/// The numbers in use, ascending.
std::vector<std::size_t> journal_numbers(const fs::path& folder);

/// Within the run's folder.
std::string artifact_folder(std::string_view step, PointId point, LaneId lane);
/// `text` with the run's `folder` put before each artifact folder that is not part of a longer
/// path.
std::string with_whole_artifact_paths(const std::string& text, const fs::path& folder);
/// For the files of a point's baseline, or of the point itself when it is only load.
std::string scratch_folder(std::string_view artifact_folder);
/// Removes those that a stopped run left. No other process may be working on the run.
void remove_scratch_folders(const fs::path& folder, std::string_view step);

/// Holds a share of a site's work until the descriptor is closed. The whole (0 of 1) overlaps
/// every share. Throws InputError if another process holds any of it.
Descriptor lock_share(const fs::path& folder, std::uint32_t site, Share share);

} // namespace cuassay

#pragma once

#include "journal/manifest.hpp"
#include "scenario/scenario.hpp"

#include <filesystem>

namespace cuassay {

/// A run folder's frozen inputs. Opening one needs no plugin and no GPU.
struct StoredRun {
  std::filesystem::path folder;
  Manifest manifest;
  Scenario scenario;
};

/// Throws InputError, naming the folder and the cause.
StoredRun open_run(const std::filesystem::path& folder);

/// The plugin that a step refers to.
const PluginFile& plugin_file(const Manifest& manifest, const std::string& reference);

} // namespace cuassay

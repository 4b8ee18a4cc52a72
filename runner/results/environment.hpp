// Where and how a run was made.
#pragma once

#include "results/stored_run.hpp"

namespace cuassay {

/// The machine behind a row's `host`, or none if it never reported.
const Machine* machine_of(const Manifest& manifest, std::string_view host);

/// "PCIe 5 x16", or "PCIe 5 x8 of x16" for a narrowed link; empty if unknown.
std::string link_text(const Device& device);

struct EnvironmentChange {
  std::string what, before, after;
};

/// What could explain a difference between two runs' results.
std::vector<EnvironmentChange> environment_changes(const StoredRun& before, const StoredRun& after);

} // namespace cuassay

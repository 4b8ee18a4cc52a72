#pragma once

#include "journal/entry.hpp"
#include "journal/manifest.hpp"

namespace cuassay {

/// Where points run: a host and one GPU, or none.
struct Lane {
  Origin origin;
  std::int64_t device_count = 0; ///< Visible on its host.
  bool has_started = true;       ///< False for a cluster site that never reported.
};

/// The lanes that a run has on one machine; always at least one. Throws InputError if the run asks
/// for a GPU that a machine with GPUs does not have.
std::vector<Lane> lanes_on(const Machine& machine, std::uint32_t site,
                           const std::vector<int>& devices);

/// Of every site, in order.
std::vector<Lane> lanes_of(const Manifest& manifest);

} // namespace cuassay

#pragma once

#include "results/stored_run.hpp"

#include <functional>

namespace cuassay {

enum class CollectForm : std::uint8_t { wide, long_form };

/// Streams the rows of all the runs to `write` as one CSV file, and returns how many lines of data
/// it has.
std::size_t collect(const std::vector<StoredRun>& runs, CollectForm shape,
                    const std::function<void(std::string_view)>& write);

} // namespace cuassay

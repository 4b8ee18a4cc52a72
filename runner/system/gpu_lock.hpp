#pragma once

#include "system/file.hpp"

#include <functional>

namespace cuassay {

/// Takes a GPU from all of this host's other workers, whoever runs them, until the descriptor is
/// closed. Calls `on_wait` first if it has to wait. Throws Interrupted.
Descriptor lock_gpu(const std::string& uuid, const std::function<void()>& on_wait);

} // namespace cuassay

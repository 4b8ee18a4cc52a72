#pragma once

#include "frames.hpp"

#include <functional>

namespace copy_overlap {

std::size_t pipeline_device_bytes(const Settings& settings);

/// Cuts the frames into chunks, so that both directions of the bus are busy for almost all the run.
std::function<void()> pipeline(const Frames& frames, const cuassay::Setup& setup);

} // namespace copy_overlap

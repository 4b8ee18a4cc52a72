#pragma once

#include "model/device.hpp"

namespace cuassay {

/// This host, without its GPUs.
Machine probe_host();

/// This host and its visible GPUs. Starts the driver, but makes no context.
Machine probe_machine();

/// Makes no context. Throws CudaError, which may last as long as the process.
void start_driver();

std::string device_uuid(int ordinal);

/// Keeps this thread, and so the memory that it touches first, on the cores nearest to a GPU.
void bind_near(int ordinal);

} // namespace cuassay

#include "concurrent_kernels.hpp"

CUASSAY_PLUGIN("concurrent_kernels", concurrent_kernels::ConcurrentKernels)

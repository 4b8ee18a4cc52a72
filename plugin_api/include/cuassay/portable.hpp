#pragma once

/// Marks a function that kernels and host code both call, with or without a CUDA compiler.
#ifdef __CUDACC__
#define CUASSAY_HOST_DEVICE __host__ __device__
#else
#define CUASSAY_HOST_DEVICE
#endif

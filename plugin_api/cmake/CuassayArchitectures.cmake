# Include before enabling CUDA. Unless told otherwise, builds for this machine's GPUs; with none,
# for the oldest supported architecture and for Hopper, both with PTX for later ones.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE cuassay_capabilities RESULT_VARIABLE cuassay_query_failed ERROR_QUIET)
  if(cuassay_query_failed OR NOT cuassay_capabilities MATCHES "^[0-9.\n]+$")
    set(cuassay_capabilities "7.5 9.0")
  endif()
  string(REPLACE "." "" cuassay_capabilities "${cuassay_capabilities}")
  string(REGEX MATCHALL "[0-9]+" cuassay_capabilities "${cuassay_capabilities}")
  list(REMOVE_DUPLICATES cuassay_capabilities)
  set(CMAKE_CUDA_ARCHITECTURES "${cuassay_capabilities}" CACHE STRING "GPU architectures")
endif()

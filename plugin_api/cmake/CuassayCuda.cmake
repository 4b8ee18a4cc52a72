# cuassay_enable_cuda() is enable_language(CUDA) with better defaults. It also looks for nvcc where
# NVIDIA's installers put it, and unless CMAKE_CUDA_ARCHITECTURES or CUDAARCHS says otherwise, it
# builds for this machine's GPUs. Call it at file scope, before adding a plugin.
macro(cuassay_enable_cuda)
  if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
    find_program(CMAKE_CUDA_COMPILER nvcc PATHS ENV CUDA_PATH ENV CUDA_HOME /usr/local/cuda
      PATH_SUFFIXES bin)
    if(NOT CMAKE_CUDA_COMPILER)
      message(FATAL_ERROR "There is no nvcc. Install CUDA Toolkit 12.4 or later from "
        "https://developer.nvidia.com/cuda-downloads, or set CUDACXX to the path of its nvcc.")
    endif()
  endif()
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    cuassay_local_architectures(cuassay_architectures)
    set(CMAKE_CUDA_ARCHITECTURES "${cuassay_architectures}" CACHE STRING "GPU architectures")
  endif()
  enable_language(CUDA)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" AND CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.4)
    message(FATAL_ERROR "cuassay needs CUDA 12.4 or later, and ${CMAKE_CUDA_COMPILER} is "
      "${CMAKE_CUDA_COMPILER_VERSION}. Set CUDACXX to a later nvcc, and use a new build folder.")
  endif()
endmacro()

# The architectures from 7.5 up that nvcc can build for, in rising order.
function(cuassay_supported_architectures result)
  set(nvcc "${CMAKE_CUDA_COMPILER}")
  if(NOT nvcc)
    separate_arguments(nvcc UNIX_COMMAND "$ENV{CUDACXX}")
  endif()
  execute_process(COMMAND ${nvcc} --list-gpu-code OUTPUT_VARIABLE codes ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" architectures "${codes}")
  list(FILTER architectures INCLUDE REGEX "^(7[5-9]|[89].|...)$")
  list(REMOVE_DUPLICATES architectures)
  list(SORT architectures COMPARE NATURAL)
  set(${result} ${architectures} PARENT_SCOPE)
endfunction()

# Those of this machine's GPUs. With no GPU that nvcc knows, the oldest supported one and Hopper,
# whose PTX serves all the others.
function(cuassay_local_architectures result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE capabilities ERROR_QUIET)
  cuassay_supported_architectures(supported)
  set(local "")
  foreach(architecture IN LISTS supported)
    string(REGEX REPLACE "(.)$" "[.]\\1" capability ${architecture})
    if("\n${capabilities}" MATCHES "\n${capability}\n")
      list(APPEND local ${architecture})
    endif()
  endforeach()
  if(NOT local)
    set(local 75 90)
  endif()
  set(${result} ${local} PARENT_SCOPE)
endfunction()

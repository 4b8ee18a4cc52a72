# cuassay_enable_cuda() is enable_language(CUDA) with better defaults. It also looks for nvcc where
# NVIDIA's installers put it, and for a g++ that this nvcc supports. Unless CMAKE_CUDA_ARCHITECTURES
# or CUDAARCHS says otherwise, it builds for this machine's GPUs. Call it at file scope, before
# adding a plugin.
macro(cuassay_enable_cuda)
  cuassay_find_nvcc()
  cuassay_find_host_compiler(cuassay_has_host_compiler)
  if(NOT cuassay_has_host_compiler)
    message(FATAL_ERROR "This machine's g++ is too new for nvcc. Install an older one beside it, "
      "such as g++-12, or set CUDAHOSTCXX to the path of one.")
  endif()
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND "$ENV{CUDAARCHS}" STREQUAL "")
    cuassay_local_architectures(cuassay_architectures)
    set(CMAKE_CUDA_ARCHITECTURES "${cuassay_architectures}" CACHE STRING "GPU architectures")
  endif()
  enable_language(CUDA)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" AND CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.4)
    message(FATAL_ERROR "cuassay needs CUDA 12.4 or later, and ${CMAKE_CUDA_COMPILER} is "
      "${CMAKE_CUDA_COMPILER_VERSION}. Set CUDACXX to a later nvcc, and use a new build folder.")
  endif()
  # CMake would link C++ sources against the libstdc++ of nvcc's older g++, which lacks symbols.
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER CMAKE_CUDA_HOST_COMPILER_VERSION)
    set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES ${CMAKE_CUDA_HOST_IMPLICIT_LINK_DIRECTORIES})
  endif()
endmacro()

function(cuassay_find_nvcc)
  if(NOT CMAKE_CUDA_COMPILER AND "$ENV{CUDACXX}" STREQUAL "")
    find_program(CMAKE_CUDA_COMPILER nvcc PATHS ENV CUDA_PATH ENV CUDA_HOME /usr/local/cuda
      PATH_SUFFIXES bin)
    if(NOT CMAKE_CUDA_COMPILER)
      message(FATAL_ERROR "There is no nvcc. Install CUDA Toolkit 12.4 or later from "
        "https://developer.nvidia.com/cuda-downloads, or set CUDACXX to the path of its nvcc.")
    endif()
  endif()
endfunction()

# All that nvcc prints when it is given these arguments.
function(cuassay_ask_nvcc result)
  set(nvcc "${CMAKE_CUDA_COMPILER}")
  if(NOT nvcc)
    separate_arguments(nvcc UNIX_COMMAND "$ENV{CUDACXX}")
  endif()
  execute_process(COMMAND ${nvcc} ${ARGN} OUTPUT_VARIABLE printed ERROR_VARIABLE printed)
  set(${result} "${printed}" PARENT_SCOPE)
endfunction()

# A validator for find_program. With no `compiler`, it judges the one that nvcc takes by itself.
function(cuassay_nvcc_supports result compiler)
  separate_arguments(flags UNIX_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
  if(compiler)
    list(APPEND flags "-ccbin=${compiler}")
  endif()
  cuassay_ask_nvcc(printed ${flags} -M -x cu /dev/null)
  if(printed MATCHES "unsupported GNU version")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# nvcc refuses a g++ that is newer than itself. Unless the user has chosen one, this then takes the
# newest that it supports.
function(cuassay_find_host_compiler result)
  set(supported TRUE)
  # A build folder keeps its first choice, though the environment that made it may be gone.
  if(NOT CMAKE_CUDA_HOST_COMPILER AND "$ENV{CUDAHOSTCXX}" STREQUAL "" AND
      NOT EXISTS "${CMAKE_PLATFORM_INFO_DIR}/CMakeCUDACompiler.cmake")
    cuassay_nvcc_supports(supported "")
  endif()
  if(NOT supported)
    find_program(CUASSAY_HOST_COMPILER NAMES g++-15 g++-14 g++-13 g++-12 g++
      VALIDATOR cuassay_nvcc_supports)
    if(CUASSAY_HOST_COMPILER)
      set(CMAKE_CUDA_HOST_COMPILER "${CUASSAY_HOST_COMPILER}" CACHE FILEPATH "nvcc's g++" FORCE)
      set(supported TRUE)
    endif()
  endif()
  set(${result} ${supported} PARENT_SCOPE)
endfunction()

# The architectures from 7.5 up that nvcc can build for, in rising order.
function(cuassay_supported_architectures result)
  cuassay_ask_nvcc(codes --list-gpu-code)
  string(REGEX MATCHALL "sm_[0-9]+" architectures "${codes}")
  list(TRANSFORM architectures REPLACE sm_ "")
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

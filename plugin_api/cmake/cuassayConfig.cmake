# What find_package(cuassay) loads, from PREFIX/lib/cmake/cuassay in an installed or a build tree.
if(CMAKE_VERSION VERSION_LESS 4.4)
  set(cuassay_NOT_FOUND_MESSAGE "cuassay needs CMake 4.4 or later")
  set(cuassay_FOUND FALSE)
  return()
endif()
cmake_policy(VERSION 4.4)

if(NOT TARGET cuassay::sdk)
  # Real paths, since /lib is often a link to /usr/lib.
  file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" cuassay_prefix)
  cmake_path(SET cuassay_prefix NORMALIZE "${cuassay_prefix}/../../..")
  add_library(cuassay::sdk INTERFACE IMPORTED)
  target_include_directories(cuassay::sdk INTERFACE "${cuassay_prefix}include")
  add_executable(cuassay::runner IMPORTED)
  set_target_properties(cuassay::runner PROPERTIES IMPORTED_LOCATION "${cuassay_prefix}bin/cuassay")
  unset(cuassay_prefix)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/CuassayCuda.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/CuassayPlugin.cmake")

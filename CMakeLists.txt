cmake_minimum_required(VERSION 3.22)

include(plugin_api/cmake/CuassayArchitectures.cmake)
project(cuassay VERSION 0.1.0 DESCRIPTION "Verified GPU experiments" LANGUAGES C CXX CUDA)

option(CUASSAY_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CUASSAY_WERROR "Treat compiler warnings as errors" OFF)
option(CUASSAY_SANITIZE "Build host code with AddressSanitizer and UBSan" OFF)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layout.cmake)

add_subdirectory(plugin_api)
add_subdirectory(runner)
cuassay_add_subdirectories(plugins)

if(CUASSAY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

cmake_minimum_required(VERSION 4.4)
project(cuassay VERSION 0.1.0 DESCRIPTION "Verified GPU experiments" LANGUAGES NONE)

option(CUASSAY_BUILD_RUNNER "Build the runner and plugins, beside the SDK" ${PROJECT_IS_TOP_LEVEL})
option(CUASSAY_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CUASSAY_ALL_ARCHITECTURES "Build for every GPU from 7.5 up, as packages are" OFF)
option(CUASSAY_WERROR "Treat compiler warnings as errors" OFF)
option(CUASSAY_SANITIZE "Build host code with AddressSanitizer and UBSan" OFF)

add_subdirectory(plugin_api)
if(NOT CUASSAY_BUILD_RUNNER)
  return()
endif()

enable_language(C CXX)
cuassay_enable_cuda()

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/StaticRuntime.cmake)
include(cmake/Layout.cmake)

add_subdirectory(runner)
cuassay_add_subdirectories(plugins)
include(cmake/Install.cmake)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Packages.cmake)
endif()

if(CUASSAY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

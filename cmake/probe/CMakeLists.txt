# scripts/setup configures this to learn which packages are missing, wherever they may come from.
cmake_minimum_required(VERSION 4.4)
project(probe CXX)

include(../../plugin_api/cmake/CuassayCuda.cmake)
cuassay_find_nvcc()
cuassay_find_host_compiler(found)
if(NOT found)
  message(NOTICE "Missing packages: g++-12")
  message(SEND_ERROR "nvcc supports no g++ here.")
endif()

include(../Dependencies.cmake)

add_library(cuassay_sdk INTERFACE)
add_library(cuassay::sdk ALIAS cuassay_sdk)
target_include_directories(cuassay_sdk INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")

include(cmake/CuassayCuda.cmake)
include(cmake/CuassayPlugin.cmake)

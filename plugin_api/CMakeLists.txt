add_library(cuassay_sdk INTERFACE)
add_library(cuassay::sdk ALIAS cuassay_sdk)
target_include_directories(cuassay_sdk INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")

include(cmake/CuassayPlugin.cmake)

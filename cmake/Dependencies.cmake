# Everything is header-only or static, so that the binaries need only libc and libstdc++.
find_package(Threads REQUIRED)

set(missing "")
macro(cuassay_find debian_package name)
  find_package(${name} ${ARGN} CONFIG QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND missing ${debian_package})
  endif()
endmacro()

cuassay_find(libboost-dev Boost 1.74)
cuassay_find(libcli11-dev CLI11)
cuassay_find(libfmt-dev fmt 9)
cuassay_find(nlohmann-json3-dev nlohmann_json 3.10)
cuassay_find(libspdlog-dev spdlog)
if(CUASSAY_BUILD_TESTS)
  cuassay_find(doctest-dev doctest)
endif()

# NAMES_PER_DIR keeps a conda environment's headers from meeting the system's archive.
find_path(CUASSAY_YAML_INCLUDE yaml-cpp/yaml.h)
find_library(CUASSAY_YAML_LIBRARY NAMES libyaml-cpp.a yaml-cpp NAMES_PER_DIR)
if(NOT CUASSAY_YAML_INCLUDE OR NOT CUASSAY_YAML_LIBRARY)
  list(APPEND missing libyaml-cpp-dev)
endif()

if(missing)
  list(JOIN missing " " missing)
  message(NOTICE "Missing packages: ${missing}") # scripts/setup reads this line.
  message(FATAL_ERROR "Libraries are missing or too old. scripts/setup installs them.")
endif()

add_library(cuassay_yaml INTERFACE)
target_include_directories(cuassay_yaml SYSTEM INTERFACE "${CUASSAY_YAML_INCLUDE}")
target_link_libraries(cuassay_yaml INTERFACE "${CUASSAY_YAML_LIBRARY}")

# spdlog's own header-only target would link the shared fmt.
add_library(cuassay_spdlog INTERFACE)
target_include_directories(cuassay_spdlog SYSTEM INTERFACE
  "$<TARGET_PROPERTY:spdlog::spdlog_header_only,INTERFACE_INCLUDE_DIRECTORIES>")
target_compile_definitions(cuassay_spdlog INTERFACE SPDLOG_FMT_EXTERNAL)
target_link_libraries(cuassay_spdlog INTERFACE fmt::fmt-header-only Threads::Threads)

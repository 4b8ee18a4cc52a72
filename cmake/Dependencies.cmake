# Everything is header-only or static, so that the binaries need only libc and libstdc++.
find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
find_package(nlohmann_json 3.10 CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)

find_path(CUASSAY_YAML_INCLUDE yaml-cpp/yaml.h REQUIRED)
find_library(CUASSAY_YAML_LIBRARY NAMES libyaml-cpp.a yaml-cpp REQUIRED)
add_library(cuassay_yaml INTERFACE)
target_include_directories(cuassay_yaml SYSTEM INTERFACE "${CUASSAY_YAML_INCLUDE}")
target_link_libraries(cuassay_yaml INTERFACE "${CUASSAY_YAML_LIBRARY}")

# spdlog's own header-only target would link the shared fmt.
add_library(cuassay_spdlog INTERFACE)
target_include_directories(cuassay_spdlog SYSTEM INTERFACE
  "$<TARGET_PROPERTY:spdlog::spdlog_header_only,INTERFACE_INCLUDE_DIRECTORIES>")
target_compile_definitions(cuassay_spdlog INTERFACE SPDLOG_FMT_EXTERNAL)
target_link_libraries(cuassay_spdlog INTERFACE fmt::fmt-header-only Threads::Threads)

# Everything is header-only or static, so that the binaries need only libc and libgcc. Libraries are
# found by their headers, since not every way of installing them brings a CMake package.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "cuassay needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a later g++, and use a new build folder.")
endif()

find_package(Threads REQUIRED)

set(missing "")

# Makes `target` for the library that has `header`, or adds its Debian package to `missing`.
# AT_LEAST takes a macro that the header defines, and its least value.
function(cuassay_find_headers target header debian_package)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "AT_LEAST;DEFINE")
  string(REGEX MATCH "^[^/]+" name ${header})
  string(MAKE_C_IDENTIFIER CUASSAY_${name}_INCLUDE folder)
  string(TOUPPER ${folder} folder)
  find_path(${folder} ${header})
  set(usable "${${folder}}")
  if(usable AND arg_AT_LEAST)
    list(JOIN arg_AT_LEAST " >= " condition)
    set(check "${CMAKE_BINARY_DIR}/CMakeFiles/${name}_version.cpp")
    file(WRITE "${check}" "#include <${header}>\n#if !(${condition})\n#error too old\n#endif\n")
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -std=c++23 -E "-I${${folder}}" "${check}"
      RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(failed)
      set(usable FALSE)
    endif()
  endif()
  if(NOT usable)
    unset(${folder} CACHE)
    set(missing ${missing} ${debian_package} PARENT_SCOPE)
  elseif(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE "${${folder}}")
    target_compile_definitions(${target} INTERFACE ${arg_DEFINE})
  endif()
endfunction()

cuassay_find_headers(Boost::headers boost/version.hpp libboost-dev
  AT_LEAST BOOST_VERSION 107400 DEFINE BOOST_ALL_NO_LIB)
cuassay_find_headers(CLI11::CLI11 CLI/CLI.hpp libcli11-dev)
cuassay_find_headers(fmt::fmt-header-only fmt/core.h libfmt-dev
  AT_LEAST FMT_VERSION 90000 DEFINE FMT_HEADER_ONLY=1)
cuassay_find_headers(nlohmann_json::nlohmann_json nlohmann/json.hpp nlohmann-json3-dev)
cuassay_find_headers(cuassay_spdlog spdlog/spdlog.h libspdlog-dev DEFINE SPDLOG_FMT_EXTERNAL)
cuassay_find_headers(cuassay_yaml yaml-cpp/yaml.h libyaml-cpp-dev)
if(CUASSAY_BUILD_TESTS)
  cuassay_find_headers(doctest::doctest doctest/doctest.h doctest-dev)
endif()

# NAMES_PER_DIR keeps a conda environment's headers from meeting the system's archive.
find_library(CUASSAY_YAML_LIBRARY NAMES libyaml-cpp.a yaml-cpp NAMES_PER_DIR)
if(NOT CUASSAY_YAML_LIBRARY)
  list(APPEND missing libyaml-cpp-dev)
endif()

if(missing)
  list(REMOVE_DUPLICATES missing)
  list(JOIN missing " " missing)
  message(NOTICE "Missing packages: ${missing}") # scripts/setup reads this line.
  message(FATAL_ERROR "Libraries are missing or too old. scripts/setup installs them.")
endif()

target_link_libraries(cuassay_yaml INTERFACE "${CUASSAY_YAML_LIBRARY}")
target_link_libraries(cuassay_spdlog INTERFACE fmt::fmt-header-only Threads::Threads)

# A plugin for tests and benchmarks: NAME.so in build/tests/plugins.
function(cuassay_add_test_plugin name)
  cuassay_add_plugin(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/plugins")
endfunction()

add_library(cuassay_test_main OBJECT test_main.cpp)
target_link_libraries(cuassay_test_main PUBLIC doctest::doctest)

# A doctest executable, run as one test.
function(cuassay_add_unit_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE cuassay_test_main)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(${name} PRIVATE CUASSAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit)
endfunction()

foreach(layer IN LISTS CUASSAY_LAYERS)
  file(GLOB sources CONFIGURE_DEPENDS unit/${layer}/*.cpp)
  if(sources)
    cuassay_add_unit_test(unit_${layer} ${sources})
    target_link_libraries(unit_${layer} PRIVATE cuassay_${layer})
  endif()
endforeach()

cuassay_add_subdirectories(.)
cuassay_add_subdirectories(fixtures)

# Each pytest file is one test, labelled with its folder. conftest.py exits with 77 when a whole
# file was skipped, so that it never shows as passed.
find_program(CUASSAY_PYTEST NAMES pytest pytest-3 REQUIRED)
function(cuassay_add_pytest name label)
  add_test(NAME ${name} COMMAND "${CUASSAY_PYTEST}" -q -rs ${ARGN}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 1800
    ENVIRONMENT "CUASSAY_BUILD=${PROJECT_BINARY_DIR};PYTHONDONTWRITEBYTECODE=1")
  if(label MATCHES "^(gpu|managed)$")
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK gpu)
  endif()
endfunction()

foreach(folder e2e gpu managed)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/test_*.py)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM stem)
    string(REPLACE test_ ${folder}_ name ${stem})
    cuassay_add_pytest(${name} ${folder} "${file}")
  endforeach()
endforeach()

# These compile projects of their own, which is slow and cannot be done under the sanitizers.
set_property(TEST e2e_install e2e_new APPEND PROPERTY LABELS packaging)

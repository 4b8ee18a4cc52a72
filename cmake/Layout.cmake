# The build tree has the installed tree's shape, so the runner finds its parts the same way in both.
set(CUASSAY_WORKER_DIR libexec/cuassay)
set(CUASSAY_PLUGIN_DIR lib/cuassay/plugins)
set(CUASSAY_DATA_DIR share/cuassay)
set(CUASSAY_CMAKE_DIR lib/cmake/cuassay)

# All that running needs, without the tests.
add_custom_target(cuassay-product)

# A plugin that ships with the runner.
function(cuassay_add_shipped_plugin name)
  cuassay_add_plugin(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CUASSAY_PLUGIN_DIR}")
  install(TARGETS ${name} LIBRARY DESTINATION ${CUASSAY_PLUGIN_DIR})
  add_dependencies(cuassay-product ${name})
endfunction()

# Adds each folder under `parent` that has a CMakeLists.txt.
function(cuassay_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(NORMAL_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

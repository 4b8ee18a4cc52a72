# Each layer may include only those before it.
set(CUASSAY_LAYERS
  model system stats expr protocol worker scenario journal evaluate plan results report execute
  cluster cli)
set(CUASSAY_LAYERS ${CUASSAY_LAYERS} PARENT_SCOPE)

# A static library of a folder's sources, but for its main.cpp.
function(cuassay_add_layer layer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp ${layer}/*.cu)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(NOT sources)
    add_library(cuassay_${layer} INTERFACE)
    target_link_libraries(cuassay_${layer} INTERFACE ${ARGN})
    return()
  endif()
  add_library(cuassay_${layer} STATIC ${sources})
  target_include_directories(cuassay_${layer} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(cuassay_${layer} PUBLIC ${ARGN})
endfunction()

add_library(cuassay_base INTERFACE)
target_include_directories(cuassay_base INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(cuassay_base INTERFACE fmt::fmt-header-only Boost::headers)

cuassay_add_layer(model cuassay_base)
cuassay_add_layer(system cuassay_model)
cuassay_add_layer(stats cuassay_model)
cuassay_add_layer(expr cuassay_model)
cuassay_add_layer(protocol cuassay_system nlohmann_json::nlohmann_json)
cuassay_add_layer(worker cuassay_protocol cuassay_stats cuassay::sdk Threads::Threads
  ${CMAKE_DL_LIBS})
cuassay_add_layer(scenario cuassay_expr cuassay_yaml nlohmann_json::nlohmann_json)
cuassay_add_layer(journal cuassay_protocol)
cuassay_add_layer(evaluate cuassay_scenario cuassay_stats cuassay_journal)
cuassay_add_layer(plan cuassay_scenario)
cuassay_add_layer(results cuassay_evaluate cuassay_plan)
cuassay_add_layer(report cuassay_results)
cuassay_add_layer(execute cuassay_report cuassay_spdlog)
cuassay_add_layer(cluster cuassay_results)
cuassay_add_layer(cli cuassay_execute cuassay_cluster CLI11::CLI11)

set(layout CUASSAY_VERSION="${PROJECT_VERSION}" CUASSAY_WORKER_DIR="${CUASSAY_WORKER_DIR}"
  CUASSAY_PLUGIN_DIR="${CUASSAY_PLUGIN_DIR}" CUASSAY_DATA_DIR="${CUASSAY_DATA_DIR}")
set_source_files_properties(system/installation.cpp PROPERTIES COMPILE_DEFINITIONS "${layout}")

target_include_directories(cuassay_worker SYSTEM PUBLIC ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
add_executable(cuassay-worker worker/main.cpp)
target_link_libraries(cuassay-worker PRIVATE cuassay_worker)
set_target_properties(cuassay-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CUASSAY_WORKER_DIR}")
install(TARGETS cuassay-worker RUNTIME DESTINATION ${CUASSAY_WORKER_DIR})

add_executable(cuassay cli/main.cpp)
target_link_libraries(cuassay PRIVATE cuassay_cli)
set_target_properties(cuassay PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(cuassay cuassay-worker)
install(TARGETS cuassay RUNTIME DESTINATION bin)

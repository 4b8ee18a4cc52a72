# cuassay_add_plugin(NAME SOURCE...) builds NAME.so from C, C++ or CUDA sources. The library
# exports one symbol and holds its own CUDA runtime, so any runner of the same ABI version loads it.
function(cuassay_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  cuassay_use_sdk(${name})
  set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
  set_target_properties(${name} PROPERTIES PREFIX "" LINK_DEPENDS "${exports}")
  # defs: a missing symbol fails the link, not the run. nodelete: CUDA cannot be unloaded safely.
  target_link_options(${name} PRIVATE
    "LINKER:--version-script=${exports}" "LINKER:-z,defs" "LINKER:-z,nodelete")
endfunction()

# cuassay_use_sdk(TARGET) compiles a target as a plugin's sources are, for code that plugins share.
function(cuassay_use_sdk target)
  target_link_libraries(${target} PRIVATE cuassay::sdk)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden
    CXX_VISIBILITY_PRESET hidden
    CUDA_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    CUDA_RUNTIME_LIBRARY Static)
  # With no build type CMake does not optimise, and the timings would mislead.
  target_compile_options(${target} PRIVATE "$<$<CONFIG:>:-O3>")
  # The SDK itself is C++20, for nvcc's sake.
  set(languages CXX CUDA)
  set(defaults 23 20)
  foreach(language default IN ZIP_LISTS languages defaults)
    if(NOT CMAKE_${language}_STANDARD GREATER_EQUAL 20 OR CMAKE_${language}_STANDARD EQUAL 98)
      set_target_properties(${target} PROPERTIES ${language}_STANDARD ${default})
    endif()
  endforeach()
  # Otherwise CMake scans every source for modules, which takes time and, with Clang, another tool.
  if(NOT DEFINED CMAKE_CXX_SCAN_FOR_MODULES)
    set_target_properties(${target} PROPERTIES CXX_SCAN_FOR_MODULES OFF)
  endif()
  if(CMAKE_CUDA_COMPILER_LOADED)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;--expt-relaxed-constexpr>")
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
    # Where <cuassay/cuda/cublas.hpp> looks when cuBLAS is not on the loader's path.
    find_path(CUASSAY_CUDA_LIBRARY_DIR libcudart_static.a NO_DEFAULT_PATH
      PATHS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
    target_compile_definitions(${target} PRIVATE
      CUASSAY_CUDA_LIBRARY_DIR="${CUASSAY_CUDA_LIBRARY_DIR}")
  endif()
endfunction()

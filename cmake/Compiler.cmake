if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(CUASSAY_ALL_ARCHITECTURES)
  cuassay_supported_architectures(CMAKE_CUDA_ARCHITECTURES)
  # The newest alone gets PTX, which serves GPUs later than the toolkit.
  list(POP_BACK CMAKE_CUDA_ARCHITECTURES newest)
  list(TRANSFORM CMAKE_CUDA_ARCHITECTURES APPEND -real)
  list(APPEND CMAKE_CUDA_ARCHITECTURES ${newest})
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CUDA_STANDARD 20) # nvcc has C++23 only from CUDA 13.3.
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CUASSAY_CCACHE ccache)
if(CUASSAY_CCACHE)
  foreach(language C CXX CUDA)
    set(CMAKE_${language}_COMPILER_LAUNCHER "${CUASSAY_CCACHE}")
  endforeach()
endif()

# Designated initialisers leave fields to their defaults on purpose.
set(warnings -Wall -Wextra -Wno-missing-field-initializers)
add_compile_options(
  "$<$<COMPILE_LANGUAGE:C,CXX>:${warnings};-Wpedantic;-Wshadow>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=$<JOIN:${warnings},$<COMMA>>>")
# g++ 12 reports overlaps that cannot happen in optimised std::string code (GCC bug 105329).
if(CMAKE_CUDA_HOST_COMPILER_ID STREQUAL "GNU" AND CMAKE_CUDA_HOST_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wno-restrict>")
endif()
if(CUASSAY_WERROR)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Werror>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings;-Xcompiler=-Werror>")
endif()

if(CUASSAY_SANITIZE)
  set(sanitizers -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:${sanitizers}>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=$<JOIN:${sanitizers},$<COMMA>>>")
  add_link_options(${sanitizers})
endif()

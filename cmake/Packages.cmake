set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME cuassay-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_VENDOR cuassay)
set(CPACK_PACKAGE_CONTACT cuassay CACHE STRING "The maintainer that the .deb names")
list(JOIN CMAKE_CUDA_ARCHITECTURES ", " architectures)
string(JOIN "\n" CPACK_PACKAGE_DESCRIPTION
  "Runs GPU experiments from YAML scenarios, checks their output and writes CSV."
  "Holds the runner, its plugins and scenarios, and the SDK for new plugins."
  "Built with CUDA ${CMAKE_CUDA_COMPILER_VERSION} for the GPU architectures ${architectures}.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS gnuplot-nox)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++")

include(CPack)

# The nodes that run cuassay may have an older libstdc++ than the machine that built it. A shared
# yaml-cpp and the sanitizers load the shared one themselves, and must not meet a second copy.
# libgcc stays shared: an exception that leaves a plugin loses its message between two unwinders.
include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ CUASSAY_HAVE_STATIC_RUNTIME)
if(CUASSAY_HAVE_STATIC_RUNTIME AND CUASSAY_YAML_LIBRARY MATCHES "[.]a$" AND NOT CUASSAY_SANITIZE)
  add_link_options("$<$<LINK_LANGUAGE:CXX>:-static-libstdc++;LINKER:--gc-sections>")
  # The archive may hold 8 MB of debugging data, and every run hashes its plugins.
  add_link_options("$<$<CONFIG:Release>:LINKER:--strip-debug>")
endif()

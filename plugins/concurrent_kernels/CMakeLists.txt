add_library(concurrent_kernels_objects OBJECT concurrent_kernels.cpp kernels.cu methods.cpp
  timeline.cpp)
cuassay_use_sdk(concurrent_kernels_objects)
cuassay_add_shipped_plugin(concurrent_kernels plugin.cpp
  $<TARGET_OBJECTS:concurrent_kernels_objects>)

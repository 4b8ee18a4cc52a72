add_library(copy_overlap_objects OBJECT copy_overlap.cpp data.cu frames.cpp methods.cpp
  pipeline.cpp ring.cpp)
cuassay_use_sdk(copy_overlap_objects)
cuassay_add_shipped_plugin(copy_overlap plugin.cpp $<TARGET_OBJECTS:copy_overlap_objects>)

add_library(occupancy_objects OBJECT launch.cpp occupancy.cu)
cuassay_use_sdk(occupancy_objects)
cuassay_add_shipped_plugin(occupancy plugin.cpp $<TARGET_OBJECTS:occupancy_objects>)

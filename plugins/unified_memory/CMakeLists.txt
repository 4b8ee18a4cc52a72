# These have no kernel, so tests can link them to a stand-in for the CUDA runtime.
add_library(unified_memory_strategies OBJECT
  fused_order.cpp host_write.cpp matrices.cpp round_trip.cpp schedule.cpp strategies.cpp)
cuassay_use_sdk(unified_memory_strategies)
add_library(unified_memory_objects OBJECT
  fused.cu multiply.cu pipelined.cpp problem.cu unified_memory.cpp)
cuassay_use_sdk(unified_memory_objects)
cuassay_add_shipped_plugin(unified_memory plugin.cpp
  $<TARGET_OBJECTS:unified_memory_strategies> $<TARGET_OBJECTS:unified_memory_objects>)

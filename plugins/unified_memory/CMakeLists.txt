# What moves the data has no kernel, so that tests can link it to a stand-in for the runtime.
add_library(unified_memory_strategies OBJECT matrices.cpp pipelined.cpp round_trip.cpp
  strategies.cpp)
cuassay_use_sdk(unified_memory_strategies)
add_library(unified_memory_objects OBJECT multiply.cu problem.cu unified_memory.cpp)
cuassay_use_sdk(unified_memory_objects)
cuassay_add_shipped_plugin(unified_memory plugin.cpp
  $<TARGET_OBJECTS:unified_memory_strategies> $<TARGET_OBJECTS:unified_memory_objects>)

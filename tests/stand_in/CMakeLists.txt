# The real CUDA runtime is not linked, so this test cannot allocate managed memory anywhere.
cuassay_add_unit_test(unit_unified_memory managed_strategies.cpp recording_runtime.cpp
  fused_order.cpp host_write.cpp schedule.cpp side_streams.cpp trial.cpp
  $<TARGET_OBJECTS:unified_memory_strategies>)
cuassay_use_sdk(unit_unified_memory)
target_include_directories(unit_unified_memory PRIVATE "${PROJECT_SOURCE_DIR}/plugins")

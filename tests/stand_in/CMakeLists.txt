# The real CUDA runtime is not linked, so this test cannot allocate managed memory anywhere.
cuassay_add_unit_test(unit_managed_strategies managed_strategies.cpp recording_runtime.cpp
  $<TARGET_OBJECTS:unified_memory_strategies>)
cuassay_use_sdk(unit_managed_strategies)
target_include_directories(unit_managed_strategies PRIVATE "${PROJECT_SOURCE_DIR}/plugins")

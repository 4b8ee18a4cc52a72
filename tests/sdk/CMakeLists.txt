cuassay_add_unit_test(unit_sdk host_memory.cpp random.cpp value.cpp)
cuassay_use_sdk(unit_sdk)
target_link_libraries(unit_sdk PRIVATE cuassay_system)

cuassay_add_unit_test(unit_sdk_check check.cpp)
cuassay_use_sdk(unit_sdk_check)
set_source_files_properties(check.cpp PROPERTIES COMPILE_OPTIONS -ffast-math)

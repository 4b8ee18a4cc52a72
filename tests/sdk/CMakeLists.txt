cuassay_add_unit_test(unit_sdk host_memory.cpp random.cpp)
cuassay_use_sdk(unit_sdk)
target_link_libraries(unit_sdk PRIVATE cuassay_system)

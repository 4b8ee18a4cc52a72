cuassay_add_test_plugin(empty plugins/empty.cpp)
cuassay_add_test_plugin(device_copy plugins/device_copy.cu)
cuassay_add_test_plugin(workload plugins/workload.cu)
add_custom_target(benchmark_plugins DEPENDS empty device_copy workload)

# Everything but the entry point, so that a test plugin can wrap the same solvers.
file(GLOB methods CONFIGURE_DEPENDS methods/*.cpp methods/*.cu)
file(GLOB gpu CONFIGURE_DEPENDS gpu/*.cu)
add_library(jacobi_core OBJECT experiment.cpp system.cpp verify.cpp ${methods} ${gpu})
cuassay_use_sdk(jacobi_core)
target_include_directories(jacobi_core PUBLIC ..)

cuassay_add_shipped_plugin(jacobi plugin.cpp)
target_link_libraries(jacobi PRIVATE jacobi_core)

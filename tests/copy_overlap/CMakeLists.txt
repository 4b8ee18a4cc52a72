# On a GPU only the fastest cut is verified, so this checks them all.
cuassay_add_unit_test(unit_copy_overlap ring.cpp
  "${PROJECT_SOURCE_DIR}/plugins/copy_overlap/ring.cpp")
cuassay_use_sdk(unit_copy_overlap)
target_include_directories(unit_copy_overlap PRIVATE "${PROJECT_SOURCE_DIR}/plugins")

# Holds what authors start from to the project's warnings, and tells the linter how to read it.
# The tests build the same files as projects of their own.
add_library(author_sources OBJECT
  "${PROJECT_SOURCE_DIR}/examples/plain_c/plain_c.c"
  "${PROJECT_SOURCE_DIR}/plugin_api/templates/cpu/my_plugin.cpp"
  "${PROJECT_SOURCE_DIR}/plugin_api/templates/cuda/my_plugin.cu")
cuassay_use_sdk(author_sources)

# The docs have a scenario for this example, which a test plans.
cuassay_add_plugin(matmul "${PROJECT_SOURCE_DIR}/examples/matmul/matmul.cu")

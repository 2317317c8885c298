find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native NB_SUPPRESS_WARNINGS
  module.cpp array_buffer.cpp tensors.cpp operations.cpp workloads.cpp profiling.cpp)
target_compile_options(_native PRIVATE ${REFK_WARNINGS})
target_link_libraries(_native PRIVATE refk refk_probes)
install(TARGETS _native LIBRARY DESTINATION refkernels)

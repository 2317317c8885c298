cmake_minimum_required(VERSION 3.22)
project(refkernels LANGUAGES CXX)

option(REFK_OPENCL "Build the OpenCL back end if OpenCL is found" ON)
option(REFK_PHASE_PROFILING "Compile the per-layer phase profiler in" OFF)
option(REFK_TESTS "Define the C++ tests, which need doctest" OFF)
option(REFK_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(REFK_WARNINGS -Wall -Wextra -Wshadow $<$<BOOL:${REFK_WERROR}>:-Werror>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/gemm/opencl/")
add_library(refk STATIC ${sources})
target_include_directories(refk PUBLIC include PRIVATE src)
# Without contraction, a quantised sum rounds alike on processors with and without FMA.
target_compile_options(refk PRIVATE ${REFK_WARNINGS} -ffp-contract=off)
find_package(Threads REQUIRED)
target_link_libraries(refk PUBLIC Threads::Threads)
if(REFK_PHASE_PROFILING)
  target_compile_definitions(refk PUBLIC REFK_PHASE_PROFILING)
endif()

# Only these files may use the wider instructions: the rest must run on any x86-64.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(src/kernels/add/avx2.cpp src/gemm/cpu/avx2.cpp
    PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-mf16c")
  # GCC 12 warns about the deliberately undefined vectors inside its own AVX-512 intrinsics.
  set_source_files_properties(src/kernels/add/avx512.cpp src/gemm/cpu/avx512.cpp
    PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512bw;-Wno-uninitialized;$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>")
endif()

if(REFK_OPENCL)
  find_package(OpenCL)
endif()
if(REFK_OPENCL AND OpenCL_FOUND)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/gemm/opencl/gemm.cl)
  file(READ src/gemm/opencl/gemm.cl GEMM_PROGRAM)
  configure_file(cmake/gemm_program.cpp.in gemm_program.cpp @ONLY)
  target_sources(refk PRIVATE
    src/gemm/opencl/device.cpp src/gemm/opencl/opencl_gemm.cpp ${CMAKE_CURRENT_BINARY_DIR}/gemm_program.cpp)
  target_link_libraries(refk PRIVATE OpenCL::OpenCL)
else()
  target_sources(refk PRIVATE src/gemm/opencl/unavailable.cpp)
  target_compile_definitions(refk PRIVATE REFK_WITHOUT_OPENCL)
endif()

add_subdirectory(benchmarks)
if(SKBUILD)
  add_subdirectory(bindings)
endif()
if(REFK_TESTS)
  enable_testing()
  add_subdirectory(tests/cpp)
endif()

# Header-only, so the host's copy serves a cross build too.
find_path(DOCTEST_DIR doctest/doctest.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)

file(GLOB tests CONFIGURE_DEPENDS test_*.cpp)
add_executable(refk_tests EXCLUDE_FROM_ALL main.cpp ${tests})
target_compile_options(refk_tests PRIVATE ${REFK_WARNINGS} -O0 -idirafter ${DOCTEST_DIR})
target_compile_definitions(refk_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  REFK_EXPECT_OPENCL=$<BOOL:${REFK_OPENCL}>)
target_link_libraries(refk_tests PRIVATE refk)

foreach(test IN LISTS tests)
  get_filename_component(name ${test} NAME_WE)
  add_test(NAME ${name} COMMAND refk_tests --source-file=*/${name}.cpp)
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 FAIL_REGULAR_EXPRESSION "test cases: +0 "
    ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/driver_leaks.supp)
endforeach()

# The same file with and without the switch: only the first object may mention the profiler.
foreach(state on off)
  add_library(phase_switch_${state} OBJECT EXCLUDE_FROM_ALL phase_switch.cpp)
  target_include_directories(phase_switch_${state} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(phase_switch_${state} PRIVATE -O0)
  add_dependencies(refk_tests phase_switch_${state})
  add_test(NAME phase_switch_${state} COMMAND ${CMAKE_NM} --demangle $<TARGET_OBJECTS:phase_switch_${state}>)
endforeach()
target_compile_definitions(phase_switch_on PRIVATE REFK_PHASE_PROFILING)
set_tests_properties(phase_switch_on PROPERTIES PASS_REGULAR_EXPRESSION "refk::ScopedPhaseTimer")
set_tests_properties(phase_switch_off PROPERTIES
  PASS_REGULAR_EXPRESSION "timed_layer" FAIL_REGULAR_EXPRESSION "refk::Scoped|refk::PhaseRegistry|layer_name")

# What `cmake --install` copies, and what `find_package(refkernels)` reads.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/refkernels)

install(TARGETS refk EXPORT refkernels-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT refkernels-targets NAMESPACE refk:: DESTINATION ${package_dir})

configure_file(cmake/refkernels-config.cmake.in refkernels-config.cmake @ONLY)
write_basic_package_version_file(refkernels-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/refkernels-config.cmake ${PROJECT_BINARY_DIR}/refkernels-config-version.cmake
  DESTINATION ${package_dir})

# A project of its own, which knows only the installed package.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

find_package(refkernels 0.1 REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE refk::refk)

enable_testing()
add_test(NAME consumer COMMAND consumer)

# Built by ../run.py, on its edited copy of the core.
cmake_minimum_required(VERSION 3.22)
project(exercises LANGUAGES CXX)

set(PINHOLE_IO OFF)
set(PINHOLE_ALWAYS_OPTIMIZE OFF CACHE BOOL "")
add_subdirectory(${EDITED} pinhole)

find_package(doctest REQUIRED)
add_executable(check check.cpp)
target_include_directories(check PRIVATE ${EDITED} ${PROJECT_SOURCE_DIR}/../..)
target_link_libraries(check PRIVATE pinhole::core doctest::doctest)

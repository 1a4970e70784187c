# Someone else's project. ../run.sh copies it out of the checkout, and adds first.cpp, scenes/ and tests/.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES CXX)
enable_testing()

if(USE STREQUAL "core")
    find_package(pinhole REQUIRED COMPONENTS core)
    add_executable(core-only core_only.cpp)
    target_link_libraries(core-only PRIVATE pinhole::core)
    return()
elseif(USE STREQUAL "installed")
    find_package(pinhole 0.1 REQUIRED)  # A project that was written for an earlier release still finds it.
    pinhole_add_golden_tests(scenes)
else()
    # Flags that a host hands down by folder, beside those in CMAKE_CXX_FLAGS.
    add_compile_options(-march=native $<$<CONFIG:Release>:-Ofast> -Werror -Wfloat-equal)
    include(FetchContent)
    FetchContent_Declare(pinhole GIT_REPOSITORY ${PINHOLE_URL} GIT_TAG ${PINHOLE_COMMIT})
    FetchContent_MakeAvailable(pinhole)
endif()

add_executable(first first.cpp)
target_link_libraries(first PRIVATE pinhole::io)

add_executable(through-helper through_helper.cpp)
target_link_libraries(through-helper PRIVATE pinhole::io)
add_test(NAME helper COMMAND through-helper ${PROJECT_SOURCE_DIR}/triangle.dae)

# Unoptimised, so that it offers the linker its own fast-math copies of inline functions.
add_executable(matrix fast_math_copies.cpp tests/main.cpp tests/golden/matrix.cpp)
target_compile_options(matrix PRIVATE -O0 -ffast-math)
target_compile_definitions(matrix PRIVATE PINHOLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(matrix PRIVATE pinhole::io)
add_test(NAME matrix COMMAND matrix)

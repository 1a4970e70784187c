cmake_minimum_required(VERSION 3.22)
project(pinhole VERSION 0.1.0 DESCRIPTION "A 3D renderer that needs no GPU" LANGUAGES CXX)

include(CMakeDependentOption)
option(PINHOLE_IO "Build pinhole::io, which reads and writes files" ON)
cmake_dependent_option(PINHOLE_PROGRAMS "Build the pinhole command" ${PROJECT_IS_TOP_LEVEL} PINHOLE_IO OFF)
cmake_dependent_option(PINHOLE_VIEWER "Build pinhole-view" ${PROJECT_IS_TOP_LEVEL} PINHOLE_PROGRAMS OFF)
cmake_dependent_option(PINHOLE_RACE "Build the benchmark against llvmpipe" OFF PINHOLE_IO OFF)
cmake_dependent_option(PINHOLE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} PINHOLE_PROGRAMS OFF)
option(PINHOLE_INSTALL "Add the rules for install and for the .deb" ${PROJECT_IS_TOP_LEVEL})
option(PINHOLE_WERROR "Treat warnings as errors" OFF)
cmake_dependent_option(PINHOLE_ALWAYS_OPTIMIZE "Optimise Pinhole whatever the host's build type" ON
                       "NOT PROJECT_IS_TOP_LEVEL" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(tools/package/host-flags.cmake)
include(tools/package/pinhole-golden-tests.cmake)

# The settings of every target of ours. They are private, so none reaches a project that uses Pinhole.
function(pinhole_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PRIVATE ${pinhole_SOURCE_DIR}/include ${pinhole_SOURCE_DIR}/src)
    # The same pixels everywhere: no fused or reordered arithmetic, and integers that wrap as SIMD lanes do.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fwrapv
                                             -fno-semantic-interposition)
    if(pinhole_IS_TOP_LEVEL)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${PINHOLE_WERROR}>:-Werror>)
    endif()
endfunction()

add_subdirectory(src)
add_subdirectory(tools)
if(PINHOLE_INSTALL)
    add_subdirectory(tools/package)
endif()
if(PINHOLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

cmake_minimum_required(VERSION 3.22)
project(pinhole VERSION 0.1.0 DESCRIPTION "A 3D renderer that needs no GPU" LANGUAGES CXX)

option(PINHOLE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PINHOLE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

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
if(PINHOLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

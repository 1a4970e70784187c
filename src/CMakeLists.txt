find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
set(core_modules tbb)

file(GLOB core_sources CONFIGURE_DEPENDS geometry/*.cpp simd/*.cpp image/*.cpp trace/*.cpp pipeline/*.cpp light/*.cpp
                                         render/*.cpp render/mesh/*.cpp
                                         render/pose/*.cpp render/kernel/*.cpp)
add_library(pinhole_core STATIC ${core_sources})
add_library(pinhole::core ALIAS pinhole_core)
pinhole_target(pinhole_core)
target_include_directories(pinhole_core PUBLIC $<BUILD_INTERFACE:${pinhole_SOURCE_DIR}/include>)
target_link_libraries(pinhole_core PRIVATE TBB::tbb)

# For `explain` and the debugger, the pipeline is compiled once more on plain floats, and records its steps.
file(GLOB inspect_sources CONFIGURE_DEPENDS inspect/*.cpp)
add_library(pinhole_traced OBJECT ${inspect_sources})
pinhole_target(pinhole_traced)
target_compile_definitions(pinhole_traced PRIVATE PINHOLE_TRACE)
target_link_libraries(pinhole_traced PRIVATE TBB::tbb)
target_sources(pinhole_core PRIVATE $<TARGET_OBJECTS:pinhole_traced>)

# The kernel is in the library on plain floats already. Here it is compiled again for each instruction set.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(instruction_sets avx512 avx2 sse4 ssse3)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    set(instruction_sets neon)
endif()
set(PINHOLE_INSTRUCTION_SETS "${instruction_sets}" CACHE STRING "Those to build a kernel for, beside plain floats")
foreach(isa ${PINHOLE_INSTRUCTION_SETS})
    string(TOUPPER ${isa} highway_name)
    string(REPLACE AVX512 AVX3 highway_name ${highway_name})
    add_library(pinhole_${isa} OBJECT render/kernel/kernel.cpp)
    pinhole_target(pinhole_${isa})
    target_compile_definitions(pinhole_${isa} PRIVATE PINHOLE_ISA=${isa} PINHOLE_HIGHWAY_TARGET=HWY_${highway_name})
    # GCC otherwise leaves a struct of several lanes in memory, and copies it in halves.
    target_compile_options(pinhole_${isa} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=4096>)
    if(NOT isa STREQUAL neon AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
        target_compile_options(pinhole_${isa} PRIVATE -mmove-max=512 -mstore-max=512)
    endif()
    # Only Highway's headers are used, so its library is not linked.
    target_link_libraries(pinhole_${isa} PRIVATE hwy::hwy)
    target_sources(pinhole_core PRIVATE $<TARGET_OBJECTS:pinhole_${isa}>)
    string(APPEND kernels "KERNEL(${isa}) ")
endforeach()
configure_file(render/kernel_list.hpp.in kernel_list.hpp @ONLY)
target_include_directories(pinhole_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(PINHOLE_IO)
    add_subdirectory(io)
endif()

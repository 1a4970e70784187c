find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

file(GLOB core_sources CONFIGURE_DEPENDS geometry/*.cpp simd/*.cpp pipeline/*.cpp render/*.cpp inspect/*.cpp)
add_library(pinhole_core STATIC ${core_sources})
add_library(pinhole::core ALIAS pinhole_core)
pinhole_target(pinhole_core)
target_include_directories(pinhole_core PUBLIC $<BUILD_INTERFACE:${pinhole_SOURCE_DIR}/include>)
target_link_libraries(pinhole_core PRIVATE hwy::hwy TBB::tbb)

if(PINHOLE_IO)
    add_subdirectory(io)
endif()

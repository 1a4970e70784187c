find_package(TBB REQUIRED)

add_library(pinhole_workloads STATIC models.cpp)
pinhole_target(pinhole_workloads)
target_link_libraries(pinhole_workloads PUBLIC pinhole_flags)

add_executable(pinhole-stress stress.cpp stress_cases.cpp stress_looks.cpp)
pinhole_target(pinhole-stress)
target_link_libraries(pinhole-stress PRIVATE pinhole_workloads TBB::tbb)

find_package(OpenGL COMPONENTS OpenGL EGL)
find_package(meshoptimizer QUIET)
if(NOT TARGET OpenGL::EGL OR NOT meshoptimizer_FOUND)
    message(WARNING "pinhole-race is left out. It needs libegl-dev, libgl-dev and libmeshoptimizer-dev.")
    return()
endif()
add_executable(pinhole-race batch.cpp opengl.cpp peer.cpp race.cpp recipes.cpp results.cpp workloads.cpp
                            ${pinhole_SOURCE_DIR}/tests/render/oracle.cpp)
pinhole_target(pinhole-race)
target_link_libraries(pinhole-race PRIVATE pinhole_workloads OpenGL::OpenGL OpenGL::EGL meshoptimizer::meshoptimizer)

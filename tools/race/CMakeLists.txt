find_package(TBB REQUIRED)

add_library(pinhole_workloads STATIC models.cpp)
pinhole_target(pinhole_workloads)
target_link_libraries(pinhole_workloads PUBLIC pinhole_flags)

add_executable(pinhole-stress stress.cpp stress_cases.cpp)
pinhole_target(pinhole-stress)
target_link_libraries(pinhole-stress PRIVATE pinhole_workloads TBB::tbb)

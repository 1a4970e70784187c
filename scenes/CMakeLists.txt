add_executable(pinhole-flag flag.cpp)
pinhole_target(pinhole-flag)
target_link_libraries(pinhole-flag PRIVATE pinhole::io)

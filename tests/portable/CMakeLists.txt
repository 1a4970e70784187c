# Holds pinhole::core alone to the golden images, on systems where pinhole::io is not built. write-scenes loads every
# scene here and writes it as plain data, and draw-scenes draws those there. As a project by itself, this folder builds
# only the second.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    cmake_minimum_required(VERSION 3.22)
    project(portable LANGUAGES CXX)
    set(PINHOLE_IO OFF)
    add_subdirectory(../.. pinhole)
else()
    add_executable(write-scenes write.cpp)
    pinhole_target(write-scenes)
    target_compile_options(write-scenes PRIVATE -O0)
    target_link_libraries(write-scenes PRIVATE pinhole::io)
    add_test(NAME write-scenes COMMAND write-scenes ${pinhole_SOURCE_DIR}/scenes scenes.bin)
    add_test(NAME draw-scenes COMMAND draw-scenes scenes.bin best)
    set_tests_properties(write-scenes PROPERTIES FIXTURES_SETUP scenes LABELS golden)
    set_tests_properties(draw-scenes PROPERTIES FIXTURES_REQUIRED scenes LABELS golden)
endif()

add_executable(draw-scenes draw.cpp)
pinhole_target(draw-scenes)
target_compile_options(draw-scenes PRIVATE -O0)
target_link_libraries(draw-scenes PRIVATE pinhole::core)

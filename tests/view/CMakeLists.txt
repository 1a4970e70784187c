if(NOT TARGET pinhole-view)
    return()
endif()
pinhole_test_program(view pinhole_viewer)

# The tests of the real window run each on an X server of its own.
find_program(PINHOLE_XVFB Xvfb)
find_program(PINHOLE_XDOTOOL xdotool)
find_package(X11)
if(NOT PINHOLE_XVFB OR NOT PINHOLE_XDOTOOL OR NOT X11_FOUND)
    message(STATUS "The viewer's window is not tested: that needs Xvfb, xdotool and Xlib")
    return()
endif()
add_executable(test-view-window window/window.cpp window/window_manager.cpp)
pinhole_target(test-view-window)
target_include_directories(test-view-window PRIVATE ..)
target_compile_options(test-view-window PRIVATE -O0)
target_compile_definitions(test-view-window PRIVATE PINHOLE_SOURCE_DIR="${pinhole_SOURCE_DIR}"
                                                    PINHOLE_FOLDER="$<TARGET_FILE_DIR:pinhole-view>")
target_link_libraries(test-view-window PRIVATE pinhole_test_main pinhole_viewer X11::X11)
# Xlib's macros take names such as KeyPress and Status.
set_target_properties(test-view-window PROPERTIES UNITY_BUILD OFF)
add_dependencies(test-view-window pinhole pinhole-view)
add_test(NAME view-window COMMAND test-view-window)

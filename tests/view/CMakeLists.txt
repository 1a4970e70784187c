if(NOT TARGET pinhole-view)
    return()
endif()
pinhole_test_program(view pinhole_viewer)
target_compile_definitions(test-view PRIVATE PINHOLE_FOLDER="$<TARGET_FILE_DIR:pinhole-view>")
add_dependencies(test-view pinhole pinhole-view)

# The tests of the real window are skipped above, and run here, each on an X server of its own.
add_test(NAME view-window COMMAND test-view --test-suite=window --no-skip)
find_program(PINHOLE_XVFB Xvfb)
find_program(PINHOLE_XDOTOOL xdotool)
if(NOT PINHOLE_XVFB OR NOT PINHOLE_XDOTOOL)
    set_tests_properties(view-window PROPERTIES DISABLED ON)
endif()

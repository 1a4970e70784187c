# Only an unoptimised build with full debug information has every local to print.
if(NOT CMAKE_BUILD_TYPE STREQUAL Debug OR CMAKE_CXX_FLAGS MATCHES sanitize OR CMAKE_CROSSCOMPILING)
    return()
endif()
find_program(PINHOLE_GDB gdb)
if(NOT PINHOLE_GDB)
    return()
endif()
add_test(NAME debugger WORKING_DIRECTORY ${pinhole_SOURCE_DIR}
         COMMAND ${PINHOLE_GDB} -batch -nx -x tools/gdb/pinhole.py -x tests/debugger/steps.py $<TARGET_FILE:pinhole>)
# gdb's own status says nothing of a Python script that failed.
set_tests_properties(debugger PROPERTIES LABELS debugger PASS_REGULAR_EXPRESSION "all steps are as expected")

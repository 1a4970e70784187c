# pinhole_add_golden_tests(<folder> [GOLDEN <folder>] [NAME <prefix>] [PATTERNS <glob>...] [FLAGS <flag>...])
#
# Adds a CTest test <prefix>/<name> for each scene of the folder, which runs `pinhole check` against
# <GOLDEN>/<name>.png, and a target <prefix>-update, which rewrites the golden images that differ.
# GOLDEN defaults to <folder>/golden, NAME to the folder's own name, and PATTERNS to *.toml.
function(pinhole_add_golden_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "GOLDEN;NAME" "PATTERNS;FLAGS")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "pinhole_add_golden_tests: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    endif()
    if(NOT TARGET pinhole::pinhole)
        message(FATAL_ERROR "pinhole_add_golden_tests needs the pinhole command: set PINHOLE_PROGRAMS to ON")
    endif()
    get_filename_component(folder "${folder}" ABSOLUTE)
    if(NOT DEFINED arg_GOLDEN)
        set(arg_GOLDEN "${folder}/golden")
    endif()
    get_filename_component(golden "${arg_GOLDEN}" ABSOLUTE)
    if(NOT DEFINED arg_NAME)
        get_filename_component(arg_NAME "${folder}" NAME)
    endif()
    if(NOT DEFINED arg_PATTERNS)
        set(arg_PATTERNS *.toml)
    endif()

    list(TRANSFORM arg_PATTERNS PREPEND "${folder}/")
    file(GLOB scenes CONFIGURE_DEPENDS ${arg_PATTERNS})
    if(NOT scenes)
        message(FATAL_ERROR "pinhole_add_golden_tests: nothing matches ${arg_PATTERNS}")
    endif()
    set(out "${CMAKE_CURRENT_BINARY_DIR}/failed-images/${arg_NAME}")
    foreach(scene IN LISTS scenes)
        get_filename_component(name "${scene}" NAME_WLE)
        # Each test has a folder to itself, so that tests which run at once do not share a report.
        add_test(NAME "${arg_NAME}/${name}"
                 COMMAND pinhole::pinhole check "${scene}" --golden "${golden}" --out "${out}/${name}" ${arg_FLAGS})
        set_tests_properties("${arg_NAME}/${name}" PROPERTIES LABELS golden)
    endforeach()
    string(REGEX REPLACE "[^A-Za-z0-9_.+-]" _ target "${arg_NAME}-update")
    add_custom_target(${target} pinhole::pinhole check ${scenes} --golden "${golden}" --out "${out}" --update ${arg_FLAGS}
                      VERBATIM)
endfunction()

find_package(doctest REQUIRED)

add_library(pinhole_test_main OBJECT main.cpp)
pinhole_target(pinhole_test_main)
target_link_libraries(pinhole_test_main PUBLIC doctest::doctest)
target_compile_options(pinhole_test_main PRIVATE -O0)

# One doctest program, `test-<folder>`, from the sources in a folder of tests/. Further arguments are its libraries.
function(pinhole_test_program folder)
    file(GLOB sources CONFIGURE_DEPENDS ${pinhole_SOURCE_DIR}/tests/${folder}/*.cpp)
    add_executable(test-${folder} ${sources})
    pinhole_target(test-${folder})
    target_include_directories(test-${folder} PRIVATE ${pinhole_SOURCE_DIR}/tests)
    # Tests spend their time in the library, so they are compiled for a quick build.
    target_compile_options(test-${folder} PRIVATE -O0)
    target_compile_definitions(test-${folder} PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                                                      PINHOLE_SOURCE_DIR="${pinhole_SOURCE_DIR}")
    target_link_libraries(test-${folder} PRIVATE pinhole_test_main ${ARGN})
    add_test(NAME ${folder} COMMAND test-${folder})
endfunction()

# Each folder with a CMakeLists.txt adds its own tests.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

file(READ report.html report_page)
file(CONFIGURE OUTPUT report.html.inc CONTENT "R\"page(@report_page@)page\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report.html)

# The flags and messages, which pinhole-view shares.
set(flags_sources console.cpp inputs.cpp loading.cpp parser.cpp settings.cpp values.cpp)
add_library(pinhole_flags STATIC ${flags_sources})
pinhole_target(pinhole_flags)
target_include_directories(pinhole_flags INTERFACE ..)
target_link_libraries(pinhole_flags PUBLIC pinhole::io fmt::fmt PRIVATE CLI11::CLI11)

file(GLOB cli_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM cli_sources ${flags_sources})
add_executable(pinhole ${cli_sources})
add_executable(pinhole::pinhole ALIAS pinhole)
pinhole_target(pinhole)
target_include_directories(pinhole PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(pinhole PRIVATE pinhole_flags nlohmann_json::nlohmann_json TBB::tbb)
# CLI11 takes several times as long to compile with optimisation, and runs for a millisecond without.
set_source_files_properties(parser.cpp PROPERTIES COMPILE_OPTIONS -O0
                                                  COMPILE_DEFINITIONS PINHOLE_VERSION="${pinhole_VERSION}")

find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
pinhole_find(imgui REQUIRED PACKAGE imgui TARGET imgui::imgui MODULE imgui HEADER imgui.h LIBRARY imgui)
pinhole_find(SDL2 REQUIRED PACKAGE SDL2 TARGET SDL2::SDL2 MODULE sdl2>=2.0.22)
find_path(PINHOLE_FONTS DejaVuSans.ttf
          PATHS /usr/share/fonts /usr/local/share/fonts $ENV{CONDA_PREFIX}/fonts $ENV{HOME}/Library/Fonts NO_DEFAULT_PATH
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "The folder of the DejaVu fonts")

# The gallery goes into the program as pairs of a name and a string of bytes.
file(GLOB gallery CONFIGURE_DEPENDS ${pinhole_SOURCE_DIR}/scenes/*.toml ${pinhole_SOURCE_DIR}/scenes/textures/*.png)
set(embedded "")
foreach(file ${gallery} ${CMAKE_CURRENT_SOURCE_DIR}/playground.toml)
    string(REGEX MATCH "(textures/)?[^/]+$" name ${file})
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND embedded "{\"${name}\", \"${bytes}\"sv},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
file(CONFIGURE OUTPUT gallery.inc CONTENT "@embedded@" @ONLY)

# Everything but the window, so that it can be tested without one.
file(GLOB viewer_sources CONFIGURE_DEPENDS state/*.cpp ui/*.cpp)
add_library(pinhole_viewer STATIC ${viewer_sources})
pinhole_target(pinhole_viewer)
target_include_directories(pinhole_viewer PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(pinhole_viewer PUBLIC pinhole_flags PRIVATE pinhole_found::imgui Threads::Threads)
set_source_files_properties(ui/style.cpp PROPERTIES COMPILE_DEFINITIONS PINHOLE_FONTS="${PINHOLE_FONTS}")

add_executable(pinhole-view main.cpp sdl_input.cpp sdl_video.cpp window.cpp)
pinhole_target(pinhole-view)
target_link_libraries(pinhole-view PRIVATE pinhole_viewer pinhole_found::SDL2)

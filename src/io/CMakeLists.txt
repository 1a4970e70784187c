option(PINHOLE_ASSIMP "Read FBX, Collada, 3DS and glTF 1, with assimp" ON)
option(PINHOLE_WEBP "Read and write WebP" ON)

find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
# toml++ by pkg-config links its compiled form, which builds much faster than its CMake target.
set(io_packages tomlplusplus libisal libpng libjpeg stb libzip expat draco)
if(PINHOLE_WEBP)
    list(APPEND io_packages libwebp)
endif()
file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS *.cpp ../system/*.cpp)
if(NOT PINHOLE_ASSIMP)
    list(FILTER io_sources EXCLUDE REGEX "/model/assimp/[^/]*$")
endif()
pkg_check_modules(pinhole_io_libraries REQUIRED IMPORTED_TARGET ${io_packages})

add_library(pinhole_io STATIC ${io_sources})
add_library(pinhole::io ALIAS pinhole_io)
pinhole_target(pinhole_io)
target_link_libraries(pinhole_io PUBLIC pinhole::core
                                 PRIVATE fmt::fmt meshoptimizer::meshoptimizer TBB::tbb PkgConfig::pinhole_io_libraries)
set_source_files_properties(image/webp.cpp PROPERTIES COMPILE_DEFINITIONS PINHOLE_WEBP=$<BOOL:${PINHOLE_WEBP}>)
set_source_files_properties(model/load.cpp PROPERTIES COMPILE_DEFINITIONS PINHOLE_ASSIMP=$<BOOL:${PINHOLE_ASSIMP}>)
# These are headers alone, so an installed Pinhole does not depend on them.
target_link_libraries(pinhole_io PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>
                                         $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(PINHOLE_ASSIMP)
    # Relative, so that an installed tree can be moved.
    include(GNUInstallDirs)
    set(helper ${CMAKE_INSTALL_FULL_LIBEXECDIR}/pinhole/pinhole-assimp)
    file(RELATIVE_PATH from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${helper})
    file(RELATIVE_PATH from_headers ${CMAKE_INSTALL_FULL_INCLUDEDIR}/pinhole ${helper})
    set_source_files_properties(model/assimp/helper.cpp PROPERTIES COMPILE_DEFINITIONS
        "PINHOLE_HELPER_FROM_PROGRAMS=\"${from_programs}\";PINHOLE_HELPER_FROM_HEADERS=\"${from_headers}\"")
endif()

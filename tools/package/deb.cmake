set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Pinhole project" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION "Pinhole draws scene files and 3D models on the CPU, with the same pixels on every
machine. This package holds its programs, and its C++ library with CMake and
pkg-config files.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(PINHOLE_VIEWER)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
endif()

# Only for linking the library, so a server may do without them.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pkg-config, libtbb-dev, libfmt-dev, libtomlplusplus-dev, \
libisal-dev, libpng-dev, libjpeg-dev, libstb-dev, libzip-dev, libexpat1-dev, libdraco-dev, libmeshoptimizer-dev")
if(PINHOLE_WEBP)
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libwebp-dev")
endif()

include(CPack)

# What `cmake --install` puts where, and the .deb that `cpack` makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pinhole)

# Each part is exported by itself, so that a user of one needs none of the others' libraries.
function(install_part part target exported_name)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${exported_name})
    install(TARGETS ${target} EXPORT pinhole-${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT pinhole-${part} NAMESPACE pinhole:: DESTINATION ${cmake_folder})
endfunction()

# The libraries are static, so what they use is required, not private. The paths are relative, to survive --prefix.
function(install_pkg_config name description requires libraries)
    file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    file(RELATIVE_PATH libdir_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
    file(RELATIVE_PATH includedir_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(library.pc.in ${name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install(DIRECTORY ${pinhole_SOURCE_DIR}/include/pinhole TYPE INCLUDE)
install(FILES ${pinhole_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${pinhole_SOURCE_DIR}/docs TYPE DOC)
install_part(core pinhole_core core)
get_directory_property(core_modules DIRECTORY ${pinhole_SOURCE_DIR}/src DEFINITION core_modules)
install_pkg_config(pinhole-core "Pinhole's renderer alone" "${core_modules}" -lpinhole_core)
if(PINHOLE_IO)
    get_directory_property(io_packages DIRECTORY ${pinhole_SOURCE_DIR}/src/io DEFINITION io_packages)
    set(io_modules ${io_packages})
    list(REMOVE_ITEM io_modules meshoptimizer)  # It has none.
    list(JOIN io_modules " " io_modules)
    list(JOIN io_packages " " io_packages)
    install_part(io pinhole_io io)
    if(PINHOLE_ASSIMP)
        set_target_properties(pinhole-assimp PROPERTIES EXPORT_NAME assimp)
        install(TARGETS pinhole-assimp EXPORT pinhole-io DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/pinhole)
        set(definitions " -DPINHOLE_INSTALLED_HELPER")
    endif()
    install_pkg_config(pinhole "${pinhole_DESCRIPTION}" "pinhole-core ${io_modules}" "-lpinhole_io -lmeshoptimizer")
endif()

configure_package_config_file(pinhole-config.cmake.in pinhole-config.cmake INSTALL_DESTINATION ${cmake_folder})
write_basic_package_version_file(pinhole-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pinhole-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/pinhole-config-version.cmake
              pinhole-golden-tests.cmake pinhole-libraries.cmake
        DESTINATION ${cmake_folder})

set(mime_types "model/obj;model/stl;model/x-ply;model/x-off;model/3mf;model/gltf+json;model/gltf-binary;")
if(PINHOLE_ASSIMP)
    string(APPEND mime_types "model/vnd.collada+xml;model/x-fbx;"
                             "image/x-3ds;")
endif()
if(TARGET pinhole)
    install_part(programs pinhole pinhole)
    configure_file(pinhole.thumbnailer.in pinhole.thumbnailer @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pinhole.thumbnailer DESTINATION ${CMAKE_INSTALL_DATADIR}/thumbnailers)
    install(FILES pinhole-mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME pinhole.xml)
endif()
if(TARGET pinhole-view)
    install(TARGETS pinhole-view)
    configure_file(pinhole-view.desktop.in pinhole-view.desktop @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pinhole-view.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES pinhole.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

if(pinhole_IS_TOP_LEVEL AND PINHOLE_PROGRAMS)
    include(deb.cmake)
endif()

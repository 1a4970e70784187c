find_package(assimp REQUIRED)

# It links nothing else of Pinhole's, so pinhole::io can depend on it and every user of that gets it built.
add_executable(pinhole-assimp main.cpp copy.cpp ${pinhole_SOURCE_DIR}/src/system/process.cpp)
add_executable(pinhole::assimp ALIAS pinhole-assimp)
pinhole_target(pinhole-assimp)
target_link_libraries(pinhole-assimp PRIVATE assimp::assimp)
add_dependencies(pinhole_io pinhole-assimp)
if(NOT pinhole_IS_TOP_LEVEL)
    target_compile_definitions(pinhole_io INTERFACE
                               "$<BUILD_INTERFACE:PINHOLE_BUILT_HELPER=\"$<TARGET_FILE:pinhole-assimp>\">")
endif()
target_compile_definitions(pinhole_io INTERFACE $<INSTALL_INTERFACE:PINHOLE_INSTALLED_HELPER>)

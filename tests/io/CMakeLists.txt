if(TARGET pinhole::io)
    find_package(fmt REQUIRED)
    # Pictures and archives are written with the libraries that pinhole::io brings along to read them.
    pinhole_test_program(io pinhole::io fmt::fmt)
    target_compile_definitions(test-io PRIVATE PINHOLE_ASSIMP=$<BOOL:${PINHOLE_ASSIMP}>
                                               PINHOLE_WEBP=$<BOOL:${PINHOLE_WEBP}>)
endif()

if(TARGET pinhole::io)
    find_package(fmt REQUIRED)
    find_package(TBB REQUIRED)
    # Pictures and archives are written with the libraries that pinhole::io brings along to read them.
    pinhole_test_program(io pinhole::io fmt::fmt TBB::tbb)
    if(PINHOLE_WEBP)
        pinhole_find(libwebpdemux REQUIRED PACKAGE WebP TARGET WebP::webpdemux MODULE libwebpdemux)
        target_link_libraries(test-io PRIVATE pinhole_found::libwebpdemux)
    endif()
    target_compile_definitions(test-io PRIVATE PINHOLE_ASSIMP=$<BOOL:${PINHOLE_ASSIMP}>
                                               PINHOLE_WEBP=$<BOOL:${PINHOLE_WEBP}> PINHOLE_STB=${PINHOLE_STB})
endif()

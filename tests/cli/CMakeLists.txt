pinhole_test_program(cli pinhole::io)
add_dependencies(test-cli pinhole)
target_compile_definitions(test-cli PRIVATE PINHOLE_FOLDER="$<TARGET_FILE_DIR:pinhole>"
                                            PINHOLE_WEBP=$<BOOL:${PINHOLE_WEBP}>)

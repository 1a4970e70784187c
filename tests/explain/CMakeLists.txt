pinhole_test_program(explain pinhole::io)
target_sources(test-explain PRIVATE ../render/oracle.cpp)
add_dependencies(test-explain pinhole)
target_compile_definitions(test-explain PRIVATE PINHOLE_FOLDER="$<TARGET_FILE_DIR:pinhole>")

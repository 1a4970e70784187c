pinhole_test_program(golden pinhole::io)
set_tests_properties(golden PROPERTIES LABELS matrix)

pinhole_add_golden_tests(${pinhole_SOURCE_DIR}/scenes PATTERNS *.toml models/*.toml)

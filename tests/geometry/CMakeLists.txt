pinhole_test_program(geometry pinhole::core)

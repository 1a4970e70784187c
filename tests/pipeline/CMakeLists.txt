pinhole_test_program(pipeline pinhole::core)

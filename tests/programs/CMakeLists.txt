# These include only public headers, so the operators on vectors are those that a program gets.
pinhole_test_program(programs pinhole::core)

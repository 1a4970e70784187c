find_package(Threads REQUIRED)
pinhole_test_program(render pinhole::core Threads::Threads)

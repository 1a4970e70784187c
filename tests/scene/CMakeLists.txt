pinhole_test_program(scene pinhole::io)

if(TARGET pinhole::io)
    pinhole_test_program(scene pinhole::io)
endif()

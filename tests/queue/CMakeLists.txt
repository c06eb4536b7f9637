find_package(rapidcheck REQUIRED)

tierline_add_tests(queue
    SOURCES life_test.cpp model_test.cpp order_test.cpp script_test.cpp time_test.cpp
    LIBRARIES rapidcheck)

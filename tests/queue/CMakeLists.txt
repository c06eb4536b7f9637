tierline_add_tests(queue
    SOURCES life_test.cpp order_test.cpp script_test.cpp time_test.cpp
    PROPERTY_SOURCES model_test.cpp)

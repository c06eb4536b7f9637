tierline_add_tests(order SOURCES box_order_test.cpp box_rays_test.cpp sorter_test.cpp)
target_include_directories(order_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)

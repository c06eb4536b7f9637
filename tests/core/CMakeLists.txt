tierline_add_tests(core SOURCES containers_test.cpp geometry_test.cpp values_test.cpp)
target_include_directories(core_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)

tierline_add_tests(own_simulation SOURCES own_simulation_test.cpp LIBRARIES tierline::cpu tierline::formats)
target_include_directories(own_simulation_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(own_simulation_tests PRIVATE ART="${PROJECT_SOURCE_DIR}/assets")

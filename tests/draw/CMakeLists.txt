tierline_add_tests(draw SOURCES clip_test.cpp font_test.cpp image_test.cpp target_test.cpp)
target_include_directories(draw_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)

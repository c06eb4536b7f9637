find_package(ZLIB REQUIRED)

tierline_add_tests(formats
    SOURCES bad_map_test.cpp image_test.cpp ldtk_test.cpp map_scene_test.cpp sheet_test.cpp support.cpp tiled_test.cpp
    LIBRARIES tierline::formats ZLIB::ZLIB)
target_compile_definitions(formats_tests PRIVATE TIERLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

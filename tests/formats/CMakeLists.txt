find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

tierline_add_tests(formats
    SOURCES aseprite_export_test.cpp aseprite_test.cpp bad_map_test.cpp bmfont_test.cpp bmp_tga_test.cpp
            effect_file_test.cpp font_faces_test.cpp font_test.cpp foreign_art_test.cpp image_test.cpp
            ldtk_test.cpp map_order_test.cpp map_scene_test.cpp palette_test.cpp reload_test.cpp
            sheet_parts_test.cpp sheet_test.cpp starling_test.cpp support.cpp terrain_sets_test.cpp
            tiled_test.cpp world_test.cpp
    LIBRARIES tierline::formats ZLIB::ZLIB nlohmann_json::nlohmann_json)
get_property(parts GLOBAL PROPERTY TIERLINE_FORMATS_PARTS)
list(JOIN parts "," parts)
target_compile_definitions(formats_tests PRIVATE
    TIERLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TIERLINE_FORMATS_PARTS="${parts}")

include(${PROJECT_SOURCE_DIR}/cmake/formats-dependencies.cmake)
find_package(nlohmann_json REQUIRED)
find_path(TIERLINE_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(TIERLINE_B64_INCLUDE_DIR b64/cdecode.h REQUIRED)

tierline_add_library(formats
    atlas_builder.cpp
    bmp_and_gif.cpp
    bytes.cpp
    cell_values.cpp
    document.cpp
    files.cpp
    font_file.cpp grid_font.cpp
    image_file.cpp
    jpeg.cpp
    layer_routes.cpp
    ldtk_layers.cpp
    ldtk_level.cpp
    ldtk_tilesets.cpp
    load.cpp
    map.cpp
    map_builder.cpp
    map_scene.cpp
    map_tasks.cpp
    node.cpp
    page_layout.cpp
    parse_json.cpp
    parse_xml.cpp
    png.cpp
    properties.cpp
    read_properties.cpp
    sheet.cpp
    sheet_json.cpp
    tiled_cells.cpp
    tiled_map.cpp
    tiled_objects.cpp
    tiled_tilesets.cpp)
target_include_directories(tierline_formats SYSTEM PRIVATE ${TIERLINE_STB_INCLUDE_DIR} ${TIERLINE_B64_INCLUDE_DIR})
target_link_libraries(tierline_formats
    PUBLIC tierline::tierline
    PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml ZLIB::ZLIB Freetype::Freetype
            PkgConfig::tierline_codecs tierline::b64)
# Its files share many standard headers, which take longer to read than the files themselves.
set_target_properties(tierline_formats PROPERTIES UNITY_BUILD ON)

if(TIERLINE_INSTALL)
    install(FILES ${PROJECT_SOURCE_DIR}/cmake/formats-dependencies.cmake
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/tierline)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/formats-dependencies.cmake)
find_package(nlohmann_json REQUIRED)
find_path(TIERLINE_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(TIERLINE_B64_INCLUDE_DIR b64/cdecode.h REQUIRED)

tierline_add_library(formats
    document/bytes.cpp document/document.cpp document/files.cpp document/load.cpp document/node.cpp
    document/parse_json.cpp document/parse_xml.cpp
    fonts/font_file.cpp fonts/grid_font.cpp
    images/atlas_builder.cpp images/bmp_and_gif.cpp images/image_file.cpp images/jpeg.cpp images/page_layout.cpp
    images/png.cpp
    ldtk/ldtk_layers.cpp ldtk/ldtk_level.cpp ldtk/ldtk_tilesets.cpp
    map/cell_values.cpp map/layer_routes.cpp map/map.cpp map/map_builder.cpp map/map_scene.cpp map/map_tasks.cpp
    map/properties.cpp map/read_properties.cpp
    sheets/sheet.cpp sheets/sheet_json.cpp
    tiled/tiled_cells.cpp tiled/tiled_map.cpp tiled/tiled_objects.cpp tiled/tiled_tilesets.cpp)
target_include_directories(tierline_formats SYSTEM PRIVATE ${TIERLINE_STB_INCLUDE_DIR} ${TIERLINE_B64_INCLUDE_DIR})
target_link_libraries(tierline_formats
    PUBLIC tierline::tierline
    PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml ZLIB::ZLIB Freetype::Freetype
            PkgConfig::tierline_codecs tierline::b64)

if(TIERLINE_INSTALL)
    install(FILES ${PROJECT_SOURCE_DIR}/cmake/formats-dependencies.cmake
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/tierline)
endif()

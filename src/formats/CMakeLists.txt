set(optional_parts JPEG WEBP GIF ZSTD PCRE2 ICONV FREETYPE HARFBUZZ)
set(tierline_formats_wanted "")
foreach(part IN LISTS optional_parts)
    if(TIERLINE_${part})
        list(APPEND tierline_formats_wanted ${part})
    endif()
endforeach()
include(${PROJECT_SOURCE_DIR}/cmake/formats-dependencies.cmake)
find_package(nlohmann_json REQUIRED)
find_package(FastFloat REQUIRED)

tierline_add_library(formats
    document/bytes.cpp document/document.cpp document/file_kind.cpp document/files.cpp document/load.cpp
    document/node.cpp document/parse_json.cpp document/parse_xml.cpp
    effects/effect_art.cpp effects/fields.cpp effects/load_effect.cpp effects/part_reader.cpp effects/typed_json.cpp
    fonts/bmfont.cpp fonts/bmfont_charset.cpp fonts/bmfont_syntax.cpp fonts/grid_font.cpp
    images/aseprite_file.cpp images/aseprite_pixels.cpp images/atlas_builder.cpp images/bmp.cpp images/gif.cpp
    images/image_file.cpp images/jpeg.cpp images/layer_blend.cpp images/layer_stack.cpp images/page_layout.cpp
    images/png.cpp images/tga.cpp images/webp.cpp
    ldtk/ldtk_layers.cpp ldtk/ldtk_level.cpp ldtk/ldtk_tilesets.cpp
    map/cell_values.cpp map/editor_order.cpp map/ink_masks.cpp map/layer_routes.cpp map/map.cpp map/map_builder.cpp
    map/map_pieces.cpp map/map_scene.cpp map/map_tasks.cpp map/properties.cpp map/read_properties.cpp
    sheets/aseprite_export.cpp sheets/aseprite_sheet.cpp sheets/export_names.cpp sheets/frame_name.cpp
    sheets/gdx_atlas.cpp sheets/load_sheet.cpp sheets/sheet.cpp sheets/sheet_builder.cpp sheets/sheet_json.cpp
    sheets/sheet_pictures.cpp sheets/sheet_source.cpp sheets/starling_sheet.cpp sheets/team_colors.cpp
    tiled/name_pattern.cpp tiled/tiled_cells.cpp tiled/tiled_map.cpp tiled/tiled_objects.cpp tiled/tiled_terrains.cpp
    tiled/tiled_tilesets.cpp tiled/tiled_world.cpp)
target_link_libraries(tierline_formats
    PUBLIC tierline::tierline
    PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:FastFloat::fast_float>
            pugixml::pugixml ZLIB::ZLIB PNG::PNG)

# `load_font` is in a library of its own, which tierline::formats brings with it. The linker drops that library, and
# FreeType, HarfBuzz and ICU with it, from a program that loads no font.
tierline_add_library(fonts fonts/font_file.cpp)
target_link_libraries(tierline_fonts PRIVATE tierline_formats)
target_link_libraries(tierline_formats INTERFACE tierline_fonts)
set(drop_unused "")
if(APPLE)
    set(drop_unused -Wl,-dead_strip_dylibs)
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(drop_unused -Wl,--as-needed)
endif()
target_link_options(tierline_formats INTERFACE ${drop_unused})

set(FREETYPE_sources fonts/glyph_pages.cpp fonts/glyph_picture.cpp fonts/outline_face.cpp fonts/outline_typeface.cpp)
set(HARFBUZZ_sources fonts/paragraph.cpp fonts/shaping_typeface.cpp)
set(found_parts "")
foreach(part IN LISTS tierline_formats_wanted)
    if(tierline_${part}_libraries)
        list(APPEND found_parts ${part})
        set(target tierline_formats)
        if(DEFINED ${part}_sources)
            set(target tierline_fonts)
            target_sources(${target} PRIVATE ${${part}_sources})
        endif()
        target_link_libraries(${target} PRIVATE ${tierline_${part}_libraries})
        target_compile_definitions(${target} PRIVATE TIERLINE_WITH_${part})
    elseif(TIERLINE_${part} STREQUAL "AUTO")
        message(STATUS "tierline::formats is built without TIERLINE_${part}: its packages were not found")
    else()
        get_property(needs CACHE TIERLINE_${part} PROPERTY HELPSTRING)
        message(FATAL_ERROR "TIERLINE_${part} is on, but its packages were not found. ${needs}")
    endif()
endforeach()
# For the installed package, and for the tests.
set_property(GLOBAL PROPERTY TIERLINE_FORMATS_PARTS ${found_parts})

if(TIERLINE_INSTALL)
    install(FILES ${PROJECT_SOURCE_DIR}/cmake/formats-dependencies.cmake
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/tierline)
endif()

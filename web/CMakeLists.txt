# The demo for browsers: a game's project of its own, which build.sh configures with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(tierline_web LANGUAGES CXX)

foreach(part CPU FORMATS GL C GIF JPEG WEBP ZSTD)
    set(TIERLINE_${part} ON CACHE STRING "")
endforeach()
# The demo's only font is a picture, and the page offers a world's maps one by one.
foreach(part FREETYPE HARFBUZZ ICONV PCRE2)
    set(TIERLINE_${part} OFF CACHE STRING "")
endforeach()
add_subdirectory(.. tierline EXCLUDE_FROM_ALL)
include(../apps/portable.cmake)

# See toolchain.sh for the version of Binaryen.
add_link_options(-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -Wno-version-check)

add_executable(page EXCLUDE_FROM_ALL canvas_screen.cpp page.cpp)
tierline_compile_settings(page)
target_link_libraries(page PRIVATE tierline_game tierline::gl embind)
target_link_options(page PRIVATE
    --no-entry --emit-tsd=page.d.ts -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)

# The art, in one file. Lossless WebP is smaller than PNG, and the loaders go by a file's content, so its name can stay.
# WebP has no palette entries, so indexed art stays as it is.
find_program(CWEBP cwebp REQUIRED)
cmake_path(SET assets NORMALIZE ${PROJECT_SOURCE_DIR}/../assets)
file(GLOB_RECURSE names RELATIVE ${assets} CONFIGURE_DEPENDS ${assets}/*)
foreach(name IN LISTS names)
    if(name MATCHES [.]png$ AND NOT name STREQUAL "tiles/ripples.png")
        set(convert ${CWEBP} -quiet -lossless ${assets}/${name} -o art/${name})
    else()
        set(convert ${CMAKE_COMMAND} -E copy ${assets}/${name} art/${name})
    endif()
    add_custom_command(OUTPUT art/${name} COMMAND ${convert} DEPENDS ${assets}/${name} VERBATIM)
endforeach()
list(TRANSFORM names PREPEND ${PROJECT_BINARY_DIR}/art/ OUTPUT_VARIABLE converted)
add_custom_command(OUTPUT art.zip COMMAND ${CMAKE_COMMAND} -E tar cf ../art.zip --format=zip ${names}
                   DEPENDS ${converted} WORKING_DIRECTORY art VERBATIM)
add_custom_target(packed_art DEPENDS art.zip)

# For the tests.
add_subdirectory(../tests/pinned pinned EXCLUDE_FROM_ALL)
add_subdirectory(../examples/browser example EXCLUDE_FROM_ALL)

add_subdirectory(../bindings/js js EXCLUDE_FROM_ALL)

# A game's project for the web. See docs/web.md.
cmake_minimum_required(VERSION 3.25)
project(browser_game LANGUAGES CXX)

if(NOT TARGET tierline)
    set(TIERLINE_GL ON CACHE BOOL "")
    set(TIERLINE_FORMATS ON CACHE BOOL "")
    add_subdirectory(../.. tierline)
endif()

add_executable(game main.cpp)
set_target_properties(game PROPERTIES SUFFIX .html)
target_link_libraries(game PRIVATE tierline::gl tierline::formats)
target_link_options(game PRIVATE -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)

# The loaders find these in Emscripten's file system.
target_compile_definitions(game PRIVATE ART="/art")
foreach(file walker.json walker.png blast.json blast.png)
    target_link_options(game PRIVATE --embed-file=${PROJECT_SOURCE_DIR}/../../assets/${file}@/art/${file})
endforeach()

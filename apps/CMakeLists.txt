if(NOT (TIERLINE_CPU AND TIERLINE_FORMATS AND TIERLINE_GL AND TIERLINE_INSPECTOR AND TIERLINE_SDL))
    message(FATAL_ERROR "The program needs every part. To build without it, set TIERLINE_PROGRAM=OFF.")
endif()
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR})
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(imgui MODULE REQUIRED)
# Debian has no CMake package for libwebp.
find_path(TIERLINE_WEBP_MUX_INCLUDE_DIR webp/mux.h REQUIRED)
find_library(TIERLINE_WEBP_MUX_LIBRARY NAMES webpmux libwebpmux REQUIRED)
find_library(TIERLINE_WEBP_ENCODER_LIBRARY NAMES webp libwebp REQUIRED)
# A static libwebp needs this, from version 1.3.
find_library(TIERLINE_SHARPYUV_LIBRARY NAMES sharpyuv libsharpyuv)

include(portable.cmake)

# What the commands share: a window, and drawing with none.
add_library(tierline_shell STATIC offscreen.cpp video.cpp video_sdl${TIERLINE_SDL_VERSION}.cpp window.cpp)
tierline_compile_settings(tierline_shell)
target_compile_definitions(tierline_shell PUBLIC TIERLINE_SDL_VERSION=${TIERLINE_SDL_VERSION})
target_link_libraries(tierline_shell PUBLIC tierline_common tierline::cpu tierline::gl tierline::sdl)
if(TARGET tierline::sdl_gpu AND TIERLINE_SDL_VERSION EQUAL 3)
    target_sources(tierline_shell PRIVATE gpu.cpp)
    target_link_libraries(tierline_shell PRIVATE tierline::sdl_gpu)
else()
    target_sources(tierline_shell PRIVATE gpu_absent.cpp)
endif()

add_executable(tierline_program
    animation.cpp effect_preview.cpp file_commands.cpp imgui_overlay.cpp info_command.cpp live_preview.cpp main.cpp
    preview.cpp render_command.cpp timeline_bar.cpp view_command.cpp)
tierline_compile_settings(tierline_program)
# The commands only call the libraries, and CLI11 is slow to optimise.
target_compile_options(tierline_program PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
target_link_libraries(tierline_program PRIVATE
    tierline_shell tierline::formats tierline::inspector CLI11::CLI11 fmt::fmt imgui::imgui
    ${TIERLINE_WEBP_MUX_LIBRARY} ${TIERLINE_WEBP_ENCODER_LIBRARY}
    $<$<BOOL:${TIERLINE_SHARPYUV_LIBRARY}>:${TIERLINE_SHARPYUV_LIBRARY}>)
target_include_directories(tierline_program SYSTEM PRIVATE ${TIERLINE_WEBP_MUX_INCLUDE_DIR})
set_target_properties(tierline_program PROPERTIES
    OUTPUT_NAME tierline
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(TIERLINE_INSTALL)
    install(TARGETS tierline_program)
endif()

add_subdirectory(demo)

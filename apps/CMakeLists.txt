if(NOT (TIERLINE_CPU AND TIERLINE_FORMATS AND TIERLINE_GL AND TIERLINE_INSPECTOR AND TIERLINE_SDL
        AND TIERLINE_SDL_VERSION EQUAL 2))
    message(FATAL_ERROR "The program needs every part, and SDL 2. To build without it, set TIERLINE_PROGRAM=OFF.")
endif()
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

# What the commands share: a window, and drawing with none.
add_library(tierline_shell STATIC backend.cpp offscreen.cpp pan_and_zoom.cpp video.cpp window.cpp)
tierline_compile_settings(tierline_shell)
target_include_directories(tierline_shell PUBLIC .)
target_link_libraries(tierline_shell PUBLIC tierline::cpu tierline::gl tierline::sdl)

add_executable(tierline_program
    file_commands.cpp imgui_overlay.cpp info_command.cpp live_preview.cpp main.cpp preview.cpp render_command.cpp
    view_command.cpp)
tierline_compile_settings(tierline_program)
target_link_libraries(tierline_program PRIVATE
    tierline_shell tierline::formats tierline::inspector CLI11::CLI11 fmt::fmt PkgConfig::imgui)
set_target_properties(tierline_program PROPERTIES
    OUTPUT_NAME tierline
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(TIERLINE_INSTALL)
    install(TARGETS tierline_program)
endif()

add_subdirectory(demo)

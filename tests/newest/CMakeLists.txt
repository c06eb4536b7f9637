# Builds the tests of tierline::sdl for SDL 3, and those of the inspector for another Dear ImGui, on libraries that are
# already built. .ci/newest.sh runs it.
cmake_minimum_required(VERSION 3.25)
project(tierline_newest VERSION 0.0.0 LANGUAGES CXX)

# The library's build files look for its sources here.
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
include(GNUInstallDirs)
include(${PROJECT_SOURCE_DIR}/cmake/targets.cmake)
find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
include_directories(.. ${PROJECT_SOURCE_DIR}/include)

add_library(tierline::tierline UNKNOWN IMPORTED)
set_target_properties(tierline::tierline PROPERTIES IMPORTED_LOCATION ${BUILT}/libtierline.a)
set(TIERLINE_SDL_VERSION 3 CACHE STRING "")
set(SDL3_DIR ${NEWEST}/lib/cmake/SDL3)
add_subdirectory(${PROJECT_SOURCE_DIR}/src/sdl sdl)

add_executable(sdl3_tests
    all_backends.cpp ../backends/conformance_test.cpp ../backends/pictures.cpp ../backends/sdl_renderer_test.cpp
    ../backends/target_conformance_test.cpp)
tierline_compile_settings(sdl3_tests)
target_compile_definitions(sdl3_tests PRIVATE TIERLINE_SDL_VERSION=3)
target_link_libraries(sdl3_tests PRIVATE tierline::sdl GTest::gtest_main)

add_executable(imgui_tests ../inspector/imgui_test.cpp)
tierline_compile_settings(imgui_tests)
target_include_directories(imgui_tests SYSTEM PRIVATE ${NEWEST}/include)
target_link_libraries(imgui_tests PRIVATE
    ${BUILT}/inspector/libtierline_inspector.a ${BUILT}/cpu/libtierline_cpu.a tierline::tierline hwy::hwy
    ${NEWEST}/lib/libimgui.so GTest::gtest_main)
# That library was built against a newer libstdc++, which lies beside it and is found when the tests run.
target_link_options(imgui_tests PRIVATE LINKER:--allow-shlib-undefined)

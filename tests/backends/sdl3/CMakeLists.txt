# Builds tierline::sdl and its tests for SDL 3, on a tierline library that is already built. .ci/sdl3.sh runs it.
cmake_minimum_required(VERSION 3.25)
project(tierline_sdl3 VERSION 0.0.0 LANGUAGES CXX)

# The library's build files look for its sources here.
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
include(GNUInstallDirs)
include(${PROJECT_SOURCE_DIR}/cmake/targets.cmake)

add_library(tierline::tierline UNKNOWN IMPORTED)
set_target_properties(tierline::tierline PROPERTIES IMPORTED_LOCATION ${TIERLINE_LIBRARY})
set(TIERLINE_SDL_VERSION 3 CACHE STRING "")
add_subdirectory(${PROJECT_SOURCE_DIR}/src/sdl sdl)

find_package(GTest REQUIRED)
add_executable(sdl3_tests all_backends.cpp ../conformance_test.cpp ../pictures.cpp ../sdl_renderer_test.cpp)
tierline_compile_settings(sdl3_tests)
target_compile_definitions(sdl3_tests PRIVATE TIERLINE_SDL_VERSION=3)
target_include_directories(sdl3_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(sdl3_tests PRIVATE tierline::sdl GTest::gtest_main)

if(NOT TARGET tierline_battle)
    return()
endif()

# The tests' preset already makes it required, and CMake warns where both do.
set(CMAKE_REQUIRE_FIND_PACKAGE_pixman ON)
find_package(pixman)
find_package(SDL2 REQUIRED)
find_package(blend2d QUIET)

target_sources(tierline_bench PRIVATE blits.cpp demo_scene.cpp pixel_cases.cpp pixman_peer.cpp scenes.cpp sdl2_peer.cpp)
target_link_libraries(tierline_bench PRIVATE tierline::cpu tierline_battle pixman::pixman SDL2::SDL2)
if(blend2d_FOUND)
    target_sources(tierline_bench PRIVATE blend2d_peer.cpp)
    target_link_libraries(tierline_bench PRIVATE blend2d::blend2d)
    target_compile_definitions(tierline_bench PRIVATE TIERLINE_BENCH_BLEND2D)
endif()

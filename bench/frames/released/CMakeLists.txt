# The benchmark's peer "0.1.0": the released battle on the released library, whose sources are in RELEASED.
cmake_minimum_required(VERSION 3.25)
project(released_frames LANGUAGES CXX)

set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(TIERLINE_CPU ON CACHE BOOL "")
set(TIERLINE_FORMATS ON CACHE BOOL "")
add_subdirectory(${RELEASED} tierline EXCLUDE_FROM_ALL)

include(battle.cmake)
add_released_battle(released_frames SHARED ${RELEASED})
target_compile_definitions(released_frames PRIVATE TIERLINE_BENCH_START=start_on_released_library)

if(NOT TARGET tierline_battle)
    return()
endif()

include(ExternalProject)
include(${PROJECT_SOURCE_DIR}/cmake/released.cmake)
set(released ${CMAKE_CURRENT_BINARY_DIR}/release-source)
tierline_unpack_release(${released})

# The same battle is built twice. Here it stands on today's library, under a namespace of its own.
include(released/battle.cmake)
add_released_battle(todays_frames STATIC ${released})
target_compile_definitions(todays_frames PRIVATE TIERLINE_BENCH_START=start_on_todays_library)
target_sources(todays_frames PRIVATE effect_players.cpp)

# There it stands on the released library, in a shared library that shows only the function that starts it.
set(peer ${CMAKE_CURRENT_BINARY_DIR}/peer)
set(peer_library ${peer}/${CMAKE_SHARED_LIBRARY_PREFIX}released_frames${CMAKE_SHARED_LIBRARY_SUFFIX})
ExternalProject_Add(released_frames
    SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/released
    BINARY_DIR ${peer}
    CMAKE_ARGS -DRELEASED=${released} -DCMAKE_BUILD_TYPE=${CMAKE_BUILD_TYPE} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
               -DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS} --log-level=WARNING
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS ${peer_library}
    INSTALL_COMMAND "")

target_sources(tierline_bench PRIVATE battle_cases.cpp crowd_cases.cpp effect_cases.cpp scaling_cases.cpp)
target_link_libraries(tierline_bench PRIVATE tierline::cpu todays_frames ${peer_library})
add_dependencies(tierline_bench released_frames)

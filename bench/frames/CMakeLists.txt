if(NOT TARGET tierline_battle)
    return()
endif()

target_sources(tierline_bench PRIVATE battle_cases.cpp crowd_cases.cpp effect_cases.cpp scaling_cases.cpp)
target_link_libraries(tierline_bench PRIVATE tierline::cpu tierline_battle)

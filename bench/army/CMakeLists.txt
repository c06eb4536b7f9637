if(TIERLINE_CPU)
    target_sources(tierline_bench PRIVATE army_cases.cpp by_hand.cpp game.cpp with_tierline.cpp)
    target_link_libraries(tierline_bench PRIVATE tierline::cpu)
endif()

if(TIERLINE_CPU AND TIERLINE_FORMATS)
    target_sources(tierline_bench PRIVATE
        contest.cpp effect_contests.cpp ground_contests.cpp hitch_cases.cpp material_contests.cpp
        query_contests.cpp shape_contests.cpp sprite_contests.cpp timeline_contests.cpp)
    target_link_libraries(tierline_bench PRIVATE tierline::cpu tierline::formats)
    find_file(TIERLINE_BENCH_FONT DejaVuSans.ttf PATHS /usr/share/fonts ${CMAKE_PREFIX_PATH}
        PATH_SUFFIXES truetype/dejavu dejavu TTF fonts REQUIRED)
    target_compile_definitions(tierline_bench PRIVATE TIERLINE_BENCH_FONT="${TIERLINE_BENCH_FONT}")
endif()

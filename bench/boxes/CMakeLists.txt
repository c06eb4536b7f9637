target_sources(tierline_bench PRIVATE box_cases.cpp)

find_package(hwy REQUIRED)
target_sources(tierline_bench PRIVATE queue_cases.cpp world_cases.cpp)
target_link_libraries(tierline_bench PRIVATE hwy::hwy_contrib)

find_package(EnTT QUIET)
if(EnTT_FOUND)
    target_link_libraries(tierline_bench PRIVATE EnTT::EnTT)
    target_compile_definitions(tierline_bench PRIVATE TIERLINE_BENCH_ENTT)
endif()

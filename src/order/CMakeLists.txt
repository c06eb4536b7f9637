target_sources(tierline PRIVATE sorter.cpp)

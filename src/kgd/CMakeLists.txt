target_sources(tierline PRIVATE kgd.cpp kgd_queue.cpp)

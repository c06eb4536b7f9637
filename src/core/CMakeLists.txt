target_sources(tierline PRIVATE color.cpp geometry.cpp random.cpp status.cpp time.cpp version.cpp)
target_compile_definitions(tierline PRIVATE TIERLINE_VERSION="${PROJECT_VERSION}")

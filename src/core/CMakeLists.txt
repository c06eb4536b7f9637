target_sources(tierline PRIVATE arena.cpp assert.cpp color.cpp geometry.cpp random.cpp result.cpp status.cpp time.cpp version.cpp)
target_compile_definitions(tierline PRIVATE TIERLINE_VERSION="${PROJECT_VERSION}")

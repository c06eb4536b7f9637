# It links to no OpenGL library and includes none's headers: the game's loader gives it every function.
tierline_add_library(gl
    api.cpp batcher.cpp game_state.cpp gl_renderer.cpp background_cache.cpp passes.cpp pipeline.cpp settings.cpp
    upload_state.cpp)
target_link_libraries(tierline_gl PUBLIC tierline::tierline)

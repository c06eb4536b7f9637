# It links to no OpenGL library and includes none's headers: the game's loader gives it every function.
tierline_add_library(gl
    api.cpp context.cpp game_state.cpp gl_renderer.cpp pipeline.cpp program.cpp settings.cpp srgb_bypass.cpp
    textures.cpp upload_state.cpp)
target_link_libraries(tierline_gl PUBLIC tierline::tierline)

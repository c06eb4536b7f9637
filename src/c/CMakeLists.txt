tierline_add_library(c
    adding.cpp boundary.cpp canvas.cpp changes.cpp descriptors.cpp fog.cpp handles.cpp loading.cpp maps.cpp
    materials.cpp prepared.cpp rendering.cpp scenes.cpp scripts.cpp tiles.cpp)
target_link_libraries(tierline_c PRIVATE tierline::cpu tierline::formats tierline::gl)

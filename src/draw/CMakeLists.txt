target_sources(tierline PRIVATE clip.cpp draw_list.cpp font.cpp image.cpp raster.cpp reference_renderer.cpp)

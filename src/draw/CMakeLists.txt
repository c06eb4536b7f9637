target_sources(tierline PRIVATE clip.cpp draw_list.cpp font.cpp image.cpp raster.cpp reference_renderer.cpp)
target_sources(tierline PRIVATE page_cache.cpp quad_mesh.cpp triangles.cpp)

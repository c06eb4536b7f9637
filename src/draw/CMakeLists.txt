target_sources(tierline PRIVATE
    assets/art_source.cpp assets/clip.cpp assets/edit_log.cpp assets/font.cpp assets/image.cpp assets/line_breaks.cpp
    assets/typeface.cpp
    device/page_cache.cpp device/quad_mesh.cpp device/triangles.cpp device/triangulator.cpp
    list/draw_list.cpp list/ground_keeper.cpp
    lowering/lowering.cpp lowering/row_painter.cpp lowering/target_images.cpp
    reference/raster.cpp reference/reference_renderer.cpp)

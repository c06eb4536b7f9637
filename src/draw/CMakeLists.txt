target_sources(tierline PRIVATE
    assets/art_source.cpp assets/clip.cpp assets/edit_log.cpp assets/font.cpp assets/image.cpp assets/line_breaks.cpp
    assets/typeface.cpp
    copies/copy_pixels.cpp copies/copy_store.cpp copies/frame_copies.cpp
    device/page_cache.cpp device/quad_mesh.cpp device/triangles.cpp device/triangulator.cpp
    list/background_tracker.cpp list/draw_list.cpp list/instance_list.cpp list/quad_maker.cpp list/scratch_targets.cpp
    lowering/lowering.cpp lowering/row_painter.cpp lowering/target_images.cpp
    reference/raster.cpp reference/reference_renderer.cpp
    shapes/arcs.cpp shapes/contour.cpp shapes/coverage.cpp shapes/masks.cpp shapes/shape_atlas.cpp
    shapes/mask_cache.cpp shapes/bars.cpp shapes/sheets.cpp shapes/stroker.cpp)

target_sources(tierline PRIVATE
    assets/art_source.cpp assets/clip.cpp assets/edit_log.cpp assets/font.cpp assets/image.cpp assets/line_breaks.cpp
    assets/typeface.cpp
    copies/copy_pixels.cpp copies/copy_store.cpp copies/frame_copies.cpp
    device/batch_sorter.cpp device/ground_stores.cpp device/image_copies.cpp device/instance_writer.cpp
    device/instance_writer_sprites.cpp device/preparer.cpp device/quad_mesh.cpp device/shader_source.cpp
    device/tables.cpp device/texture_pages.cpp device/triangle_player.cpp device/triangle_writer.cpp
    device/triangles.cpp
    list/background_tracker.cpp list/draw_list.cpp list/instance_list.cpp list/material_table.cpp
    list/quad_maker.cpp list/scratch_targets.cpp
    lowering/erase_lowerer.cpp lowering/lowerer.cpp lowering/lowering.cpp lowering/row_painter.cpp
    lowering/target_images.cpp
    materials/color_matrix.cpp materials/material.cpp
    reference/raster.cpp reference/recoloring.cpp reference/reference_renderer.cpp
    shapes/arcs.cpp shapes/contour.cpp shapes/coverage.cpp shapes/masks.cpp shapes/shape_atlas.cpp
    shapes/mask_cache.cpp shapes/bars.cpp shapes/sheets.cpp shapes/stroker.cpp)

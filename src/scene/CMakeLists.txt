target_sources(tierline PRIVATE
    scene.cpp
    effects/actions.cpp effects/course.cpp effects/effect.cpp effects/effect_host.cpp effects/effect_player.cpp
    effects/effects.cpp effects/emitter.cpp effects/light.cpp effects/retouches.cpp effects/trails.cpp
    fog/fog.cpp fog/fog_state.cpp
    frame/box_layer_order.cpp frame/canvas.cpp frame/canvas_nine_patch.cpp frame/canvas_shapes.cpp frame/composer.cpp frame/composition.cpp
    frame/culler.cpp frame/draw_context.cpp frame/instance_maker.cpp frame/key_order.cpp frame/list_writer.cpp
    frame/overlay_writer.cpp frame/stage.cpp
    ghosts/ghost_maker.cpp ghosts/ghosts.cpp
    lighting/light_map.cpp
    overlays/hill_shade.cpp overlays/offscreen_tiles.cpp overlays/replay.cpp overlays/retouch_notes.cpp
    overlays/retoucher.cpp overlays/shade.cpp overlays/shade_holes.cpp overlays/shade_map.cpp
    query/explain.cpp query/picking.cpp
    scars/scar_layer.cpp scars/scar_memory.cpp scars/scar_pages.cpp scars/scar_pixels.cpp
    shapes/ring.cpp
    space/hills.cpp space/space_index.cpp space/static_index.cpp space/view.cpp
    tiles/terrain_painter.cpp tiles/terrain_set.cpp
    tiles/tile_cells.cpp tiles/tile_grid.cpp tiles/tile_layer.cpp tiles/tile_painter.cpp tiles/tile_set.cpp
    world/animation.cpp world/appearance.cpp world/families.cpp world/ground_owner.cpp world/hierarchy.cpp
    world/hierarchy_links.cpp world/history.cpp world/instant.cpp world/sight.cpp world/sprite_shape.cpp
    world/sprite_time.cpp world/world.cpp world/world_check.cpp)

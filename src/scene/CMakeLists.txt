target_sources(tierline PRIVATE
    scene.cpp
    effects/actions.cpp effects/course.cpp effects/effects.cpp effects/emitter.cpp effects/retouches.cpp
    effects/light.cpp effects/trails.cpp
    fog/fog.cpp fog/ghosts.cpp fog/hill_shade.cpp fog/shade.cpp fog/shade_holes.cpp fog/shade_map.cpp
    frame/box_layer_order.cpp frame/canvas.cpp frame/composer.cpp frame/culler.cpp frame/key_order.cpp
    frame/list_writer.cpp frame/ply_writer.cpp frame/stage.cpp frame/stamps.cpp
    frame/view_writer.cpp
    query/explain.cpp query/picking.cpp
    space/hills.cpp space/row_pool.cpp space/rows.cpp space/shelf.cpp space/space_index.cpp space/still_rows.cpp
    space/view.cpp
    store/ages.cpp store/families.cpp store/last_tick.cpp store/looks.cpp store/motion.cpp store/rewinder.cpp
    store/scene_check.cpp store/scene_store.cpp store/sprite_shape.cpp store/sprite_time.cpp
    tiles/tile_cells.cpp tiles/tile_grid.cpp tiles/tile_layer.cpp tiles/tile_set.cpp)
foreach(folder copies scars passes shapes)
    add_subdirectory(${folder})
endforeach()

target_sources(tierline PRIVATE
    actions.cpp canvas.cpp composer.cpp course.cpp effects.cpp emitter.cpp explain.cpp fog.cpp picking.cpp scene.cpp
    scene_store.cpp space_index.cpp sprite_shape.cpp stage.cpp tile_grid.cpp tile_layer.cpp view.cpp)

target_sources(tierline PRIVATE
    scene.cpp
    effects/actions.cpp effects/course.cpp effects/effects.cpp effects/emitter.cpp
    fog/fog.cpp
    frame/canvas.cpp frame/composer.cpp frame/stage.cpp
    query/explain.cpp query/picking.cpp
    space/space_index.cpp space/view.cpp
    store/scene_store.cpp store/sprite_shape.cpp
    tiles/tile_grid.cpp tiles/tile_layer.cpp)

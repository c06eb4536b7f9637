tierline_add_tests(scene
    SOURCES
        actions_test.cpp ages_test.cpp animation_test.cpp camera_test.cpp cell_looks_test.cpp depth_test.cpp effects_test.cpp
        families_test.cpp        family_model_test.cpp ghosts_test.cpp hills_test.cpp mistakes_test.cpp owners_test.cpp
        particles_test.cpp placement_test.cpp
        rounding_test.cpp scene_order_test.cpp story_test.cpp terrain_test.cpp tiles_test.cpp
        timeline_test.cpp trails_test.cpp views_test.cpp
    PROPERTY_SOURCES between_ticks_test.cpp crowd_test.cpp culling_test.cpp passes_test.cpp time_cuts_test.cpp)

find_package(rapidcheck REQUIRED)

tierline_add_tests(scene
    SOURCES
        actions_test.cpp culling_test.cpp effects_test.cpp placement_test.cpp scene_order_test.cpp story_test.cpp
        tiles_test.cpp time_cuts_test.cpp views_test.cpp
    LIBRARIES rapidcheck)

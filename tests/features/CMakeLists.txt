tierline_add_tests(features
    SOURCES alpha_test.cpp copies_test.cpp ground_memory_test.cpp materials_test.cpp sight_test.cpp ticks_test.cpp
            zoom_test.cpp
    PROPERTY_SOURCES properties_test.cpp random_battle.cpp)

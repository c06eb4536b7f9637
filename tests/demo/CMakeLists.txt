tierline_add_tests(demo SOURCES battle_test.cpp game_test.cpp show_test.cpp terrain_test.cpp LIBRARIES tierline_game)
target_compile_definitions(demo_tests PRIVATE TIERLINE_ART="${PROJECT_SOURCE_DIR}/assets")

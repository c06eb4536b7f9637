# The parts of the program that need no SDL. The web page is built on them too.
function(tierline_add_app_library name)
    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
    add_library(${name} STATIC ${ARGN})
    tierline_compile_settings(${name})
    target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
endfunction()

tierline_add_app_library(tierline_common backend.cpp pan_and_zoom.cpp)
target_link_libraries(tierline_common PUBLIC tierline::tierline)

# The battle alone, which the benchmark also runs.
tierline_add_app_library(tierline_battle
    demo/art.cpp demo/battle.cpp demo/crowd.cpp demo/deployment.cpp demo/lighting.cpp demo/signs.cpp demo/survey.cpp
    demo/terrain.cpp demo/unit.cpp demo/weapons.cpp)
target_link_libraries(tierline_battle PUBLIC tierline::formats)

# How it is shown and played.
tierline_add_app_library(tierline_game
    demo/commander.cpp demo/fingers.cpp demo/game.cpp demo/heat_map.cpp demo/hud.cpp demo/materials.cpp demo/show.cpp)
target_link_libraries(tierline_game PUBLIC tierline_battle tierline_common tierline::cpu)

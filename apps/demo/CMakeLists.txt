pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp libwebpmux)

# The battle alone, for the program, the tests and the benchmark.
add_library(tierline_battle STATIC
    art.cpp battle.cpp crowd.cpp deployment.cpp hud.cpp lighting.cpp signs.cpp survey.cpp terrain.cpp unit.cpp
    weapons.cpp)
tierline_compile_settings(tierline_battle)
target_include_directories(tierline_battle PUBLIC ..)
target_link_libraries(tierline_battle PUBLIC tierline::formats)

target_sources(tierline_program PRIVATE demo_command.cpp heat_map.cpp play.cpp record.cpp show.cpp)
target_link_libraries(tierline_program PRIVATE tierline_battle PkgConfig::webp)

# The program looks for its art in ../share/tierline, from its own folder.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/tierline SYMBOLIC)
if(TIERLINE_INSTALL)
    cmake_path(SET art_dir NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/tierline)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/ DESTINATION ${art_dir})
endif()

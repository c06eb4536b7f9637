target_sources(tierline_program PRIVATE demo_command.cpp play.cpp record.cpp)
target_link_libraries(tierline_program PRIVATE tierline_game)

# The program looks for its art in ../share/tierline, from its own folder.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/tierline SYMBOLIC RESULT not_linked)
# Windows lets few users make links.
if(not_linked)
    file(COPY ${PROJECT_SOURCE_DIR}/assets/ DESTINATION ${PROJECT_BINARY_DIR}/share/tierline)
endif()
if(TIERLINE_INSTALL)
    cmake_path(SET art_dir NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/tierline)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/ DESTINATION ${art_dir})
endif()

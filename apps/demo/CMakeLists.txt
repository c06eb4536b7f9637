# Debian has no CMake package for libwebp.
find_path(TIERLINE_WEBP_MUX_INCLUDE_DIR webp/mux.h REQUIRED)
find_library(TIERLINE_WEBP_MUX_LIBRARY NAMES webpmux libwebpmux REQUIRED)
find_library(TIERLINE_WEBP_ENCODER_LIBRARY NAMES webp libwebp REQUIRED)
# A static libwebp needs this, from version 1.3.
find_library(TIERLINE_SHARPYUV_LIBRARY NAMES sharpyuv libsharpyuv)

target_sources(tierline_program PRIVATE demo_command.cpp play.cpp record.cpp)
target_include_directories(tierline_program SYSTEM PRIVATE ${TIERLINE_WEBP_MUX_INCLUDE_DIR})
target_link_libraries(tierline_program PRIVATE
    tierline_game ${TIERLINE_WEBP_MUX_LIBRARY} ${TIERLINE_WEBP_ENCODER_LIBRARY}
    $<$<BOOL:${TIERLINE_SHARPYUV_LIBRARY}>:${TIERLINE_SHARPYUV_LIBRARY}>)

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

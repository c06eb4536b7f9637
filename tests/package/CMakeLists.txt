# A game that takes Tierline's sources with FetchContent, and needs no other package.
cmake_minimum_required(VERSION 3.25)
project(fetching_game LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(tierline GIT_REPOSITORY ${TIERLINE_URL} GIT_TAG ${TIERLINE_COMMIT})
FetchContent_MakeAvailable(tierline)
foreach(part cpu formats gl sdl inspector program)
    if(TARGET tierline_${part})
        message(FATAL_ERROR "tierline_${part} is built although the game did not ask for it")
    endif()
endforeach()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE tierline::tierline)

# It must draw the pinned pictures, whatever compiler and flags this game has.
add_subdirectory(${tierline_SOURCE_DIR}/tests/pinned pinned)

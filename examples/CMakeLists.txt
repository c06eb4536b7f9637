# A project of its own, which uses the installed package as a game would:
#   cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build/examples
cmake_minimum_required(VERSION 3.25)
project(tierline_examples LANGUAGES CXX)
enable_testing()

if(PROJECT_IS_TOP_LEVEL)
    find_package(tierline 0.1 REQUIRED COMPONENTS cpu formats gl sdl)
endif()
find_package(SDL2 REQUIRED)
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)

cmake_path(SET art NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../assets)
set(in_a_window xvfb-run --auto-servernum)

# Builds example_NAME, and tests that it runs and prints what PRINTS matches. A WINDOW closes after 5 frames.
function(add_example name source)
    cmake_parse_arguments(PARSE_ARGV 2 arg WINDOW PRINTS LIBRARIES)
    add_executable(example_${name} ${source})
    target_compile_definitions(example_${name} PRIVATE ART="${art}")
    target_link_libraries(example_${name} PRIVATE tierline::tierline ${arg_LIBRARIES})
    if(arg_WINDOW)
        add_test(NAME example.${name} COMMAND ${in_a_window} $<TARGET_FILE:example_${name}> 5)
        set_tests_properties(example.${name} PROPERTIES RESOURCE_LOCK display)
    else()
        add_test(NAME example.${name} COMMAND example_${name})
        set_tests_properties(example.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${arg_PRINTS}")
    endif()
endfunction()

add_example(article_api article_api.cpp PRINTS "ground blast carrier \nground blast carrier \nground carrier \n")
add_example(queue_with_sdl queue_with_sdl.cpp WINDOW LIBRARIES SDL2::SDL2)
add_example(sorter_alone sorter_alone.cpp PRINTS "ground tree tank carrier \nfar unit, wall, near unit, ")
add_example(headless_scene headless_scene.cpp PRINTS "4 tasks.*1 left" LIBRARIES tierline::cpu tierline::formats)
add_example(tiled_map tiled_map.cpp PRINTS "wrote map.png" LIBRARIES tierline::cpu tierline::formats)
add_example(sdl sdl.cpp WINDOW LIBRARIES tierline::sdl tierline::formats)
add_example(sfml sfml/main.cpp WINDOW LIBRARIES sfml-graphics)
add_example(opengl opengl.cpp WINDOW LIBRARIES tierline::gl tierline::formats SDL2::SDL2)
add_example(own_task own_task.cpp PRINTS "the shield broke at 60, 70" LIBRARIES tierline::cpu tierline::formats)

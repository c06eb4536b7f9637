add_library(same_scene_in_c OBJECT same_scene.c)
target_link_libraries(same_scene_in_c PRIVATE tierline::c)
set_target_properties(same_scene_in_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(same_scene_in_c PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Wall -Wextra -Wpedantic>)

# The packages' tests compare their pictures with the file that this writes.
add_executable(same_scene same_scene_main.cpp)
tierline_compile_settings(same_scene)
target_link_libraries(same_scene PRIVATE same_scene_in_c tierline::c tierline::cpu tierline::formats)
add_test(NAME c.same_scene COMMAND same_scene ${PROJECT_SOURCE_DIR}/assets same_scene.rgba)

tierline_add_tests(c SOURCES c_api_test.cpp LIBRARIES tierline::c)
target_compile_definitions(c_tests PRIVATE TIERLINE_ART="${PROJECT_SOURCE_DIR}/assets")

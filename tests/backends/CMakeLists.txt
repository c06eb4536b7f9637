find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
find_program(TIERLINE_XVFB Xvfb)
include(${PROJECT_SOURCE_DIR}/examples/sfml/find_sfml.cmake)

# It runs on `all_backends()`, which the program that links it defines.
add_library(conformance_suite OBJECT
    conformance_test.cpp effects_conformance_test.cpp material_conformance_test.cpp pictures.cpp
    sprite_conformance_test.cpp target_conformance_test.cpp ../features/random_battle.cpp)
tierline_test_settings(conformance_suite)

set(groups cpu sdl_software sdl_opengl lowered)
set(sources all_backends.cpp gl_window_target.cpp prepared_frame_test.cpp sdl_renderer_test.cpp triangles_test.cpp)
set(libraries conformance_suite tierline::cpu tierline::gl tierline::sdl)
set(definitions TIERLINE_SDL_VERSION=${TIERLINE_SDL_VERSION})
if(TARGET OpenGL::EGL)
    list(APPEND groups gl33 gles30 gl_newest)
    list(APPEND sources gl_renderer_test.cpp gl_state_test.cpp gl_target.cpp)
    list(APPEND libraries OpenGL::OpenGL OpenGL::EGL)
    list(APPEND definitions TIERLINE_WITH_EGL)
else()
    message(STATUS "No EGL: tierline::gl is tested in a hidden window, and without the tests of a game's state")
    list(APPEND groups gl_window)
endif()
if(sfml_graphics AND TIERLINE_XVFB AND LINUX)
    list(APPEND groups sfml sfml_basic)
    list(APPEND sources sfml_target.cpp)
    list(APPEND libraries ${sfml_graphics})
    list(APPEND definitions TIERLINE_WITH_SFML)
else()
    message(STATUS "No SFML or no Xvfb: the SFML example's back end is not tested")
endif()
if(TIERLINE_PROGRAM)
    list(APPEND sources shell_test.cpp)
    list(APPEND libraries tierline_shell)
endif()

# Starting a driver and compiling its shaders costs more than the tests do, so each back end gets one process.
tierline_add_tests(backends SOURCES ${sources} LIBRARIES ${libraries} GROUPS ${groups})
# SDL's OpenGL header would keep out the system's.
set_source_files_properties(gl_window_target.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(backends_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(backends_tests PRIVATE ${definitions})

# Mesa has two software drivers. llvmpipe spends most of these tests compiling, so only two groups get it.
# Without an override, either gives its newest version of OpenGL.
set(llvmpipe GALLIUM_DRIVER=llvmpipe GALLIVM_PERF=nopt LP_NUM_THREADS=0)
foreach(group IN LISTS groups ITEMS rest)
    if(group STREQUAL "gl33")
        set(environment ${llvmpipe} MESA_GL_VERSION_OVERRIDE=3.3)
    elseif(group STREQUAL "gl_newest")
        set(environment ${llvmpipe})
    else()
        set(environment GALLIUM_DRIVER=softpipe MESA_GLES_VERSION_OVERRIDE=3.0)
    endif()
    set_tests_properties(backends.${group} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

# SDL 2 and SDL 3 cannot share a program.
if(TARGET tierline::sdl_gpu)
    tierline_add_tests(sdl_gpu SOURCES sdl_gpu_renderer_test.cpp sdl_gpu_target.cpp
                       LIBRARIES conformance_suite tierline::sdl_gpu GROUPS sdl_gpu)
    # Lavapipe gives the same results on any machine. To test another driver, run the program without ctest.
    file(GLOB lavapipe /usr/share/vulkan/icd.d/lvp_icd*.json)
    set(environment GALLIVM_PERF=nopt LP_NUM_THREADS=0
                    VK_LAYER_SETTINGS_PATH=${CMAKE_CURRENT_SOURCE_DIR}/vk_layer_settings.txt
                    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/layer_leaks.txt)
    if(lavapipe AND EXISTS /usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json)
        list(JOIN lavapipe ":" lavapipe)
        list(APPEND environment VK_ICD_FILENAMES=${lavapipe})
        set_tests_properties(sdl_gpu.sdl_gpu sdl_gpu.rest PROPERTIES ENVIRONMENT "${environment}")
    else()
        message(STATUS "No lavapipe or no validation layers: ctest does not run the tests of tierline::sdl_gpu")
        set_tests_properties(sdl_gpu.sdl_gpu sdl_gpu.rest PROPERTIES DISABLED ON)
    endif()
    set_property(TEST sdl_gpu.sdl_gpu sdl_gpu.rest APPEND PROPERTY FAIL_REGULAR_EXPRESSION
                 "Validation (Error|Warning|Performance Warning)" "Validation layers not found")
endif()

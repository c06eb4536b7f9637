find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)

# Starting a driver and compiling its shaders costs more than the tests do, so each back end gets one process.
tierline_add_tests(backends
    SOURCES all_backends.cpp conformance_test.cpp effects_conformance_test.cpp gl_renderer_test.cpp
            gl_state_test.cpp gl_target.cpp pictures.cpp sdl_renderer_test.cpp sfml_target.cpp
            target_conformance_test.cpp triangles_test.cpp
    LIBRARIES tierline::cpu tierline::gl tierline::sdl OpenGL::OpenGL OpenGL::EGL sfml-graphics
    GROUPS cpu gl33 gles30 gl_newest sdl_software sdl_opengl sfml sfml_basic lowered)
target_include_directories(backends_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(backends_tests PRIVATE TIERLINE_SDL_VERSION=${TIERLINE_SDL_VERSION})

if(TIERLINE_PROGRAM)
    target_sources(backends_tests PRIVATE shell_test.cpp)
    target_link_libraries(backends_tests PRIVATE tierline_shell)
endif()

# Mesa has two software drivers. llvmpipe spends most of these tests compiling, so only two groups get it.
# Without an override, either gives its newest version of OpenGL.
set_tests_properties(backends.gl33 PROPERTIES ENVIRONMENT
    "GALLIUM_DRIVER=llvmpipe;GALLIVM_PERF=nopt;LP_NUM_THREADS=0;MESA_GL_VERSION_OVERRIDE=3.3")
set_tests_properties(backends.gl_newest PROPERTIES ENVIRONMENT
    "GALLIUM_DRIVER=llvmpipe;GALLIVM_PERF=nopt;LP_NUM_THREADS=0")
set_tests_properties(backends.gles30 backends.sdl_opengl backends.sfml backends.sfml_basic backends.rest
    PROPERTIES ENVIRONMENT "GALLIUM_DRIVER=softpipe;MESA_GLES_VERSION_OVERRIDE=3.0")

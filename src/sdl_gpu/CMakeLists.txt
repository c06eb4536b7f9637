include(${PROJECT_SOURCE_DIR}/cmake/sdl-gpu-dependencies.cmake)
if(tierline_sdl_gpu_lacks AND TIERLINE_SDL_GPU STREQUAL "AUTO")
    message(STATUS "No ${tierline_sdl_gpu_lacks}, so tierline::sdl_gpu is left out")
    return()
elseif(tierline_sdl_gpu_lacks)
    message(FATAL_ERROR "tierline::sdl_gpu needs ${tierline_sdl_gpu_lacks}. To build without it, set TIERLINE_SDL_GPU=OFF.")
endif()

tierline_add_library(sdl_gpu pipelines.cpp resources.cpp sdl_gpu_renderer.cpp shader_compiler.cpp)
target_link_libraries(tierline_sdl_gpu
    PUBLIC tierline::tierline SDL3::SDL3
    PRIVATE glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits)
if(TARGET tierline_spirv_cross)
    target_compile_definitions(tierline_sdl_gpu PRIVATE TIERLINE_WITH_METAL)
    target_link_libraries(tierline_sdl_gpu PRIVATE tierline_spirv_cross)
endif()

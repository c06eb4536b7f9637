# What tierline::sdl_gpu links with. Both the build and the installed package read this.
#
# `tierline_sdl_gpu_lacks` names what is missing, if anything.
include(${CMAKE_CURRENT_LIST_DIR}/import-library.cmake)
if(NOT TARGET SDL3::SDL3)
    find_package(SDL3 3.2 QUIET GLOBAL)
endif()
if(TARGET SDL3::SDL3)
    # Debian 12's package of glslang uses the threads without finding them.
    find_package(Threads QUIET GLOBAL)
    find_package(glslang CONFIG QUIET GLOBAL)
    tierline_import_library(tierline_spirv_cross spirv-cross-c-shared spirv_cross/spirv_cross_c.h)
endif()

set(tierline_sdl_gpu_lacks "")
if(NOT TARGET SDL3::SDL3)
    set(tierline_sdl_gpu_lacks "SDL 3")
elseif(NOT TARGET glslang::glslang-default-resource-limits)
    set(tierline_sdl_gpu_lacks "glslang 12 or later")
elseif(APPLE AND NOT TARGET tierline_spirv_cross)
    set(tierline_sdl_gpu_lacks "SPIRV-Cross, for Metal")
endif()

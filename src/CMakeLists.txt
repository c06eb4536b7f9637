tierline_add_library(tierline
    core/color.cpp
    core/geometry.cpp
    core/random.cpp
    core/status.cpp
    core/time.cpp
    core/version.cpp
    order/sorter.cpp
    draw/clip.cpp
    draw/draw_list.cpp
    draw/font.cpp
    draw/image.cpp
    draw/raster.cpp
    draw/reference_renderer.cpp)
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS TIERLINE_VERSION="${PROJECT_VERSION}")

if(TIERLINE_CPU)
    add_subdirectory(cpu)
endif()
if(TIERLINE_FORMATS)
    add_subdirectory(formats)
endif()

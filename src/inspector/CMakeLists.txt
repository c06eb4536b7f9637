# It neither includes nor links ImGui: the public header makes those calls, in the game's build.
if(NOT TIERLINE_CPU)
    message(FATAL_ERROR "tierline::inspector needs tierline::cpu. Set TIERLINE_CPU=ON or TIERLINE_INSPECTOR=OFF.")
endif()
tierline_add_library(inspector
    birth_log.cpp draw_steps.cpp oldest_tasks.cpp outlines.cpp overdraw.cpp page.cpp panel.cpp pixel_stack.cpp
    stage_times.cpp task_tree.cpp)
target_link_libraries(tierline_inspector PUBLIC tierline::tierline PRIVATE tierline::cpu)

#pragma once

#include <tierline/tierline.h>

#ifdef __cplusplus
extern "C"
#endif
    bool
    draw_same_scene_in_c(const char* folder, void* pixels);

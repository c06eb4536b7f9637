target_sources(tierline PRIVATE mark_layer.cpp mark_pages.cpp mark_pixels.cpp)

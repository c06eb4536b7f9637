target_sources(tierline PRIVATE scar_layer.cpp scar_pages.cpp scar_pixels.cpp)

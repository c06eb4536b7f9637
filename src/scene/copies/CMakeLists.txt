target_sources(tierline PRIVATE copy_pixels.cpp copy_store.cpp frame_copies.cpp settle_filter.cpp)

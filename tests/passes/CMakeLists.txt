tierline_add_tests(passes
    SOURCES retouches_test.cpp lights_test.cpp silhouettes_test.cpp
    PROPERTY_SOURCES passes_properties_test.cpp)
if(can_count_heap)
    target_sources(passes_tests PRIVATE passes_memory_test.cpp)
    target_link_libraries(passes_tests PRIVATE counted_heap)
endif()

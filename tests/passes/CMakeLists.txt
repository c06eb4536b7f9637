tierline_add_tests(passes
    SOURCES finishes_test.cpp lights_test.cpp silhouettes_test.cpp
    PROPERTY_SOURCES passes_memory_test.cpp passes_properties_test.cpp)
if(has_exceptions)
    target_link_libraries(passes_tests PRIVATE counted_heap)
endif()

tierline_add_tests(shapes SOURCES coverage_test.cpp shapes_test.cpp)
if(can_count_heap)
    tierline_add_tests(shapes_memory SOURCES shapes_memory_test.cpp LIBRARIES counted_heap)
endif()

# A program of its own, because it replaces operator new.
if(TIERLINE_CPU)
    tierline_add_tests(memory SOURCES allocation_failure_test.cpp heap.cpp memory_test.cpp LIBRARIES tierline::cpu)
    set_source_files_properties(heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# A program of its own, because it replaces operator new.
tierline_add_tests(memory
    SOURCES allocation_failure_test.cpp heap.cpp memory_test.cpp
    LIBRARIES $<TARGET_NAME_IF_EXISTS:tierline::cpu> $<TARGET_NAME_IF_EXISTS:tierline::formats>)
target_compile_definitions(memory_tests PRIVATE TIERLINE_ASSETS="${PROJECT_SOURCE_DIR}/assets")
set_source_files_properties(heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

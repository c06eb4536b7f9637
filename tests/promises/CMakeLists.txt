if(NOT can_count_heap)
    return()
endif()

# These are programs of their own, because they replace operator new.
add_library(counted_heap OBJECT heap.cpp)
tierline_compile_settings(counted_heap)
target_include_directories(counted_heap PUBLIC ..)

add_executable(soak soak.cpp)
tierline_compile_settings(soak)
target_link_libraries(soak PRIVATE counted_heap tierline::tierline)
# .ci/run gives it 100 million, which takes too long for `./dev test`.
add_test(NAME promises.soak COMMAND soak $<IF:$<CONFIG:Release>,5000000,600000>)

if(TIERLINE_CPU AND TIERLINE_FORMATS)
    tierline_add_tests(memory
        SOURCES allocation_failure_test.cpp memory_test.cpp
        LIBRARIES counted_heap tierline::cpu tierline::formats)
    target_compile_definitions(memory_tests PRIVATE TIERLINE_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/formats/data")
    get_property(optional_parts GLOBAL PROPERTY TIERLINE_FORMATS_PARTS)
    list(TRANSFORM optional_parts PREPEND TIERLINE_WITH_)
    target_compile_definitions(memory_tests PRIVATE ${optional_parts})
endif()

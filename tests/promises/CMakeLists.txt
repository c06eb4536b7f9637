if(NOT has_exceptions)
    return()
endif()

# These are programs of their own, because they replace operator new.
add_library(counted_heap OBJECT heap.cpp)
tierline_compile_settings(counted_heap)
target_include_directories(counted_heap PUBLIC ..)

add_executable(soak soak.cpp)
tierline_compile_settings(soak)
target_link_libraries(soak PRIVATE counted_heap tierline::tierline)
add_test(NAME promises.soak COMMAND soak $<IF:$<CONFIG:Release>,100000000,600000>)
# It is the longest by far, so it starts first.
set_tests_properties(promises.soak PROPERTIES COST 100)

if(TIERLINE_CPU AND TIERLINE_FORMATS)
    tierline_add_tests(memory
        SOURCES allocation_failure_test.cpp memory_test.cpp
        LIBRARIES counted_heap tierline::cpu tierline::formats)
    target_compile_definitions(memory_tests PRIVATE TIERLINE_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/formats/data")
endif()

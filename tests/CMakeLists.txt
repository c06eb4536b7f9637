find_package(GTest REQUIRED)
include(GoogleTest)

# Adds the program PART_tests from SOURCES, linked with LIBRARIES. Its tests carry the label PART.
function(tierline_add_tests part)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${part}_tests ${arg_SOURCES})
    tierline_compile_settings(${part}_tests)
    target_include_directories(${part}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${part}_tests PRIVATE tierline::tierline GTest::gtest_main ${arg_LIBRARIES})
    # The code under test is in the libraries. Optimising the tests' own code only slows the build.
    target_compile_options(${part}_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    gtest_discover_tests(${part}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${part})
endfunction()

if(TIERLINE_FORMATS)
    add_subdirectory(formats)
endif()

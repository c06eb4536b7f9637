add_library(tierline_fuzz_loaders STATIC loaders.cpp)
tierline_compile_settings(tierline_fuzz_loaders)
target_link_libraries(tierline_fuzz_loaders PRIVATE tierline::formats)
target_compile_definitions(tierline_fuzz_loaders PRIVATE TIERLINE_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/formats/data")

# Each is named for the folder of test data that seeds it.
foreach(loader tiled ldtk sheets images fonts)
    add_executable(fuzz_${loader} entry.cpp)
    tierline_compile_settings(fuzz_${loader})
    target_compile_definitions(fuzz_${loader} PRIVATE TIERLINE_FUZZED=${loader})
    target_link_libraries(fuzz_${loader} PRIVATE tierline_fuzz_loaders)
    target_link_options(fuzz_${loader} PRIVATE -fsanitize=fuzzer)
endforeach()

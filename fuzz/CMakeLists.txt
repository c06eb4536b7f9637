add_library(tierline_fuzz_targets STATIC calls.cpp loaders.cpp quads.cpp ../tests/cpu/random_scene.cpp)
tierline_compile_settings(tierline_fuzz_targets)
target_include_directories(tierline_fuzz_targets PRIVATE ../tests ../src)
target_link_libraries(tierline_fuzz_targets PRIVATE tierline::cpu tierline::formats)
target_compile_definitions(tierline_fuzz_targets PRIVATE TIERLINE_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/formats/data")

# A loader's is named for the folder of test data that seeds it.
foreach(name tiled ldtk sheets aseprite images fonts effects calls quads)
    add_executable(fuzz_${name} entry.cpp)
    tierline_compile_settings(fuzz_${name})
    target_compile_definitions(fuzz_${name} PRIVATE TIERLINE_FUZZED=${name})
    target_link_libraries(fuzz_${name} PRIVATE tierline_fuzz_targets)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

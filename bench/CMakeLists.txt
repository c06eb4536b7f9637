find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_executable(tierline_bench art_folder.cpp main.cpp report.cpp)
tierline_compile_settings(tierline_bench)
target_include_directories(tierline_bench PRIVATE .)
target_link_libraries(tierline_bench PRIVATE tierline::tierline CLI11::CLI11 fmt::fmt)
set_target_properties(tierline_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Only this file has the checkout's path, so that ccache can share the others between checkouts.
set_source_files_properties(art_folder.cpp PROPERTIES
    COMPILE_DEFINITIONS TIERLINE_BENCH_ART="${PROJECT_SOURCE_DIR}/assets")

foreach(suite army features frames queue boxes pixels submit load)
    add_subdirectory(${suite})
endforeach()

tierline_add_tests(kgd SOURCES kgd_model_test.cpp kgd_test.cpp)

# The article's story as a whole program, built as many games are.
add_executable(kgd_story story.cpp ${PROJECT_SOURCE_DIR}/src/kgd/kgd.cpp ${PROJECT_SOURCE_DIR}/src/kgd/kgd_queue.cpp)
tierline_compile_settings(kgd_story)
target_include_directories(kgd_story PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
if(NOT MSVC)
    target_compile_options(kgd_story PRIVATE -O0 -fno-exceptions -fno-rtti)
endif()
add_test(NAME Kgd.RunsWithoutExceptionsOrRtti COMMAND kgd_story)
set_tests_properties(Kgd.RunsWithoutExceptionsOrRtti PROPERTIES LABELS kgd)

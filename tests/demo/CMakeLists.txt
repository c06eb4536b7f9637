tierline_add_tests(demo SOURCES battle_test.cpp terrain_test.cpp LIBRARIES tierline_battle)
target_compile_definitions(demo_tests PRIVATE TIERLINE_ART="${PROJECT_SOURCE_DIR}/assets")

foreach(check same_bytes no_display animation refusals window)
    add_test(NAME demo.${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/program_test.sh $<TARGET_FILE:tierline_program> ${check})
    set_tests_properties(demo.${check} PROPERTIES LABELS demo)
endforeach()
set_tests_properties(demo.window PROPERTIES
    ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/other_leaks.txt)

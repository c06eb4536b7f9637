set(program $<TARGET_FILE:tierline_program>)
foreach(check same_bytes no_display animation refusals window)
    add_test(NAME program.demo.${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/demo_test.sh ${program} ${check})
endforeach()

set(files_test ${CMAKE_CURRENT_SOURCE_DIR}/files_test.sh ${program} ${PROJECT_SOURCE_DIR}/tests/formats/data)
add_test(NAME program.render COMMAND ${files_test} render)
add_test(NAME program.render.effect COMMAND ${files_test} effect)
add_test(NAME program.render.refusals COMMAND ${files_test} refusals)
# Without -noreset, the server restarts when xdotool leaves, and turns the program away if it connects just then.
add_test(NAME program.view COMMAND xvfb-run --auto-servernum --server-args=-noreset ${files_test} view)

set_tests_properties(program.demo.window program.view PROPERTIES
    ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/other_leaks.txt
    RESOURCE_LOCK display)

# ctest lists these as disabled where there is no X server to run them in.
find_program(TIERLINE_XVFB_RUN xvfb-run)
find_program(TIERLINE_XDOTOOL xdotool)
if(NOT (TIERLINE_XVFB_RUN AND TIERLINE_XDOTOOL))
    set_tests_properties(program.demo.window program.view PROPERTIES DISABLED ON)
endif()

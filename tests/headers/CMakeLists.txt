# A game's own file, which includes every public header after the system's. The test is that it compiles.
file(GLOB_RECURSE headers RELATIVE ${PROJECT_SOURCE_DIR}/include CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp)
list(FILTER headers EXCLUDE REGEX "/detail/|/inspector.hpp")
list(APPEND headers tierline/detail/inspector_panel.hpp)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT public_headers.hpp CONTENT "${includes}")

add_library(after_system_headers OBJECT after_system_headers.cpp wrong_tasks.cpp)
tierline_compile_settings(after_system_headers)
set_target_properties(after_system_headers PROPERTIES UNITY_BUILD OFF)
target_include_directories(after_system_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(after_system_headers PRIVATE tierline::tierline)

# Tasks that a scene would accept and then ignore are compile errors, which say what to write.
if(NOT MSVC AND NOT CMAKE_CROSSCOMPILING)
    set(tasks AgedWithoutSelf ShadowLayerByNumber Pointer BareImage)
    set(advice "write on_aged" "write Layer shadow_layer" "add the task itself" "add Frame::whole")
    foreach(task text IN ZIP_LISTS tasks advice)
        add_test(NAME headers.refuses_${task}
                 COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${PROJECT_SOURCE_DIR}/include
                         -DWRONG_TASK=${task} ${CMAKE_CURRENT_SOURCE_DIR}/wrong_tasks.cpp)
        set_tests_properties(headers.refuses_${task} PROPERTIES LABELS headers PASS_REGULAR_EXPRESSION "error[^\n]*${text}")
    endforeach()
endif()

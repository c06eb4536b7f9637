tierline_add_tests(inspector SOURCES panel_test.cpp LIBRARIES tierline::inspector)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/apps)
find_package(imgui MODULE)
if(imgui_FOUND)
    target_sources(inspector_tests PRIVATE imgui_test.cpp)
    target_link_libraries(inspector_tests PRIVATE imgui::imgui)
endif()

# What the wheel holds besides the folder tierline. pyproject.toml builds this.
include(../generate/generate.cmake)
tierline_generate(python ${CMAKE_CURRENT_BINARY_DIR} _api.py _api.pyi)
add_custom_target(python_api DEPENDS _api.py)

add_library(tierline_python MODULE $<TARGET_OBJECTS:tierline_c>)
add_dependencies(tierline_python python_api)
target_link_libraries(tierline_python PRIVATE tierline::cpu tierline::formats tierline::gl)
set_target_properties(tierline_python PROPERTIES OUTPUT_NAME tierline WINDOWS_EXPORT_ALL_SYMBOLS ON LINKER_LANGUAGE CXX)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(tierline_python PRIVATE -Wl,--exclude-libs,ALL)
endif()

install(TARGETS tierline_python LIBRARY DESTINATION tierline COMPONENT python)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_api.py ${CMAKE_CURRENT_BINARY_DIR}/_api.pyi ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION tierline COMPONENT python)

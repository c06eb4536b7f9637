# A game's own file, which includes every public header after the system's. The test is that it compiles.
file(GLOB_RECURSE headers RELATIVE ${PROJECT_SOURCE_DIR}/include CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp)
list(FILTER headers EXCLUDE REGEX "/detail/|/inspector.hpp")
list(APPEND headers tierline/detail/inspector_panel.hpp)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT public_headers.hpp CONTENT "${includes}")

add_library(after_system_headers OBJECT after_system_headers.cpp)
tierline_compile_settings(after_system_headers)
target_include_directories(after_system_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(after_system_headers PRIVATE tierline::tierline)

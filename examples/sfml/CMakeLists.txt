find_package(SFML 2.5 REQUIRED COMPONENTS graphics)

add_executable(example_sfml main.cpp)
tierline_compile_settings(example_sfml)
target_link_libraries(example_sfml PRIVATE tierline::tierline sfml-graphics)

add_test(NAME example.sfml COMMAND xvfb-run --auto-servernum $<TARGET_FILE:example_sfml> 5)

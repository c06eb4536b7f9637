find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

tierline_add_tests(inspector SOURCES imgui_test.cpp panel_test.cpp LIBRARIES tierline::inspector PkgConfig::imgui)

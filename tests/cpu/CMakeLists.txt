find_package(PkgConfig REQUIRED)
pkg_check_modules(pixman REQUIRED IMPORTED_TARGET pixman-1)

tierline_add_tests(cpu
    SOURCES cpu_renderer_test.cpp pixel_cases_test.cpp random_scene.cpp shared_fog_test.cpp
    PROPERTY_SOURCES kept_ground_test.cpp pixel_properties_test.cpp
    LIBRARIES tierline::cpu PkgConfig::pixman)

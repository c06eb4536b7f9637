find_package(hwy REQUIRED)

tierline_add_tests(cpu
    SOURCES cpu_renderer_test.cpp pixel_cases_test.cpp random_scene.cpp shared_fog_test.cpp
    PROPERTY_SOURCES background_cache_test.cpp pixel_properties_test.cpp
    LIBRARIES tierline::cpu hwy::hwy)

find_package(pixman)
if(pixman_FOUND)
    target_link_libraries(cpu_tests PRIVATE pixman::pixman)
    target_compile_definitions(cpu_tests PRIVATE TIERLINE_WITH_PIXMAN)
endif()

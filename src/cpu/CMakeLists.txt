find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

tierline_add_library(cpu
    cpu_renderer.cpp kept_ground.cpp outline.cpp picture.cpp plain_painter.cpp plan.cpp set_up.cpp sheet.cpp
    simd_painter.cpp thread_pool.cpp)
target_link_libraries(tierline_cpu PUBLIC tierline::tierline PRIVATE hwy::hwy Threads::Threads)
# Highway includes this file again for each instruction set.
set_source_files_properties(simd_painter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

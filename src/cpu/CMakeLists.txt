find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

tierline_add_library(cpu
    cpu_renderer.cpp background_cache.cpp bands.cpp outline.cpp picture.cpp plain_painter.cpp plan.cpp recolored_sources.cpp set_up.cpp sheet.cpp
    simd_painter.cpp thread_pool.cpp)
target_link_libraries(tierline_cpu PUBLIC tierline::tierline PRIVATE hwy::hwy Threads::Threads)
# Highway includes this file again for each instruction set.
set_source_files_properties(simd_painter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # On Windows, g++ keeps AVX vectors on a stack that it does not align for them (GCC bug 54412).
    target_compile_options(tierline_cpu PRIVATE -Wa,-muse-unaligned-vector-move)
endif()

cmake_minimum_required(VERSION 3.25)
project(tierline VERSION 0.1.0 DESCRIPTION "Draws 2D strategy games through one layered task queue" LANGUAGES CXX)

# Inside another project, only the parts that need no third-party package are on by default.
option(TIERLINE_CPU "Build tierline::cpu (needs Highway)" ${PROJECT_IS_TOP_LEVEL})
option(TIERLINE_FORMATS "Build tierline::formats (see cmake/formats-dependencies.cmake; also nlohmann-json and stb)"
       ${PROJECT_IS_TOP_LEVEL})
option(TIERLINE_GL "Build tierline::gl" ${PROJECT_IS_TOP_LEVEL})
option(TIERLINE_SDL "Build tierline::sdl (needs SDL 2 or 3)" ${PROJECT_IS_TOP_LEVEL})
option(TIERLINE_PROGRAM "Build the tierline program (needs all parts, and CLI11, fmt, SDL 2 and libwebp)"
       ${PROJECT_IS_TOP_LEVEL})
option(TIERLINE_TESTS "Build the tests (needs GoogleTest, RapidCheck and pixman)" OFF)
option(TIERLINE_BENCH "Build the benchmark (needs pixman, SDL 2 and Highway)" OFF)
option(TIERLINE_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/targets.cmake)

add_subdirectory(src)
if(TIERLINE_PROGRAM)
    add_subdirectory(apps)
endif()
if(TIERLINE_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples)
endif()
if(TIERLINE_BENCH)
    add_subdirectory(bench)
endif()
if(TIERLINE_INSTALL)
    include(cmake/install.cmake)
endif()

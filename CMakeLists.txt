cmake_minimum_required(VERSION 3.25)
project(tierline VERSION 0.3.0 DESCRIPTION "Draws 2D strategy games through one layered task queue" LANGUAGES CXX)

# Inside another project, only the parts that need no third-party package are on by default.
option(TIERLINE_CPU "Build tierline::cpu (needs Highway)" ${PROJECT_IS_TOP_LEVEL})
option(TIERLINE_FORMATS "Build tierline::formats (needs pugixml, zlib, libpng, nlohmann-json and fast_float)"
       ${PROJECT_IS_TOP_LEVEL})
option(TIERLINE_GL "Build tierline::gl" ${PROJECT_IS_TOP_LEVEL})
option(TIERLINE_SDL "Build tierline::sdl (needs SDL 2 or 3)" ${PROJECT_IS_TOP_LEVEL})
option(TIERLINE_INSPECTOR "Build tierline::inspector (needs tierline::cpu)" ${PROJECT_IS_TOP_LEVEL})
option(TIERLINE_PROGRAM "Build the tierline program (needs all parts, and CLI11, fmt, Dear ImGui and libwebp)"
       ${PROJECT_IS_TOP_LEVEL})
option(TIERLINE_PYTHON "Build the Python package's library; bindings/python/pyproject.toml sets it" OFF)
option(TIERLINE_TESTS "Build the tests (needs GoogleTest; more run with RapidCheck, pixman, EGL and SFML)" OFF)
option(TIERLINE_EXAMPLES "Build the examples (needs all parts; more are built with SDL 2, SFML and raylib)" OFF)
option(TIERLINE_BENCH "Build the benchmark (needs pixman, SDL 2 and Highway)" OFF)
option(TIERLINE_FUZZ "Build the fuzzers (needs clang)" OFF)
option(TIERLINE_ASSERTIONS "Have the libraries check their own invariants, and abort at a broken one" OFF)
option(TIERLINE_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})

include(CMakeDependentOption)
cmake_dependent_option(TIERLINE_C "Build tierline::c, the C API (needs tierline::cpu, formats and gl, and exceptions)"
    ${PROJECT_IS_TOP_LEVEL} "TIERLINE_CPU;TIERLINE_FORMATS;TIERLINE_GL;NOT CMAKE_CXX_FLAGS MATCHES -fno-exceptions" OFF)

set(sdl_gpu_default OFF)
if(PROJECT_IS_TOP_LEVEL)
    set(sdl_gpu_default AUTO)
endif()
set(TIERLINE_SDL_GPU ${sdl_gpu_default} CACHE STRING
    "Build tierline::sdl_gpu (needs SDL 3, glslang and, for Metal, SPIRV-Cross): AUTO, ON or OFF")

# What tierline::formats can do without. AUTO takes a package if it is there.
set(TIERLINE_JPEG AUTO CACHE STRING "Read JPEG images (needs libjpeg-turbo): AUTO, ON or OFF")
set(TIERLINE_WEBP AUTO CACHE STRING "Read WebP images (needs libwebp): AUTO, ON or OFF")
set(TIERLINE_GIF AUTO CACHE STRING "Read GIF images (needs giflib): AUTO, ON or OFF")
set(TIERLINE_ZSTD AUTO CACHE STRING "Read Tiled layers that are packed with zstd (needs zstd): AUTO, ON or OFF")
set(TIERLINE_PCRE2 AUTO CACHE STRING "Read Tiled worlds that have patterns (needs PCRE2): AUTO, ON or OFF")
set(TIERLINE_ICONV AUTO CACHE STRING "Read BMFonts that are not in Unicode (needs iconv): AUTO, ON or OFF")
set(TIERLINE_FREETYPE AUTO CACHE STRING "Read TrueType and OpenType fonts (needs FreeType): AUTO, ON or OFF")
set(TIERLINE_HARFBUZZ AUTO CACHE STRING "Shape text (needs HarfBuzz, ICU and TIERLINE_FREETYPE): AUTO, ON or OFF")

include(GNUInstallDirs)
include(cmake/targets.cmake)

if(WIN32 AND PROJECT_IS_TOP_LEVEL)
    # A program finds the DLLs that lie beside it.
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

if(TIERLINE_C AND (TIERLINE_TESTS OR TIERLINE_EXAMPLES))
    enable_language(C)
endif()

add_subdirectory(src)
if(TIERLINE_PROGRAM)
    add_subdirectory(apps)
endif()
if(TIERLINE_PYTHON)
    add_subdirectory(bindings/python)
endif()
if(TIERLINE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TIERLINE_EXAMPLES)
    add_subdirectory(examples)
endif()
if(TIERLINE_BENCH)
    add_subdirectory(bench)
endif()
if(TIERLINE_FUZZ)
    add_subdirectory(fuzz)
endif()
if(TIERLINE_INSTALL)
    include(cmake/install.cmake)
endif()

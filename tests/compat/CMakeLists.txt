# Builds the release's examples, program and tests, unchanged, against today's installed package. See `./dev compat`.
cmake_minimum_required(VERSION 3.25)
project(tierline_compat LANGUAGES CXX)
enable_testing()

find_package(tierline 0.1 REQUIRED COMPONENTS cpu formats gl sdl inspector)
find_program(todays_program tierline REQUIRED PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES bin NO_DEFAULT_PATH)
cmake_path(SET today NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

include(${today}/cmake/released.cmake)
set(released ${CMAKE_CURRENT_BINARY_DIR}/released)
tierline_unpack_release(${released})

# None of the released library may take part. A few test files also name internal headers, and get today's.
file(REMOVE_RECURSE ${released}/include ${released}/src)
file(CREATE_LINK ${today}/src ${released}/src SYMBOLIC)
file(CREATE_LINK ${today}/include ${released}/include SYMBOLIC)
include_directories(moved)

# What the release's own top-level file gave to these folders.
set(PROJECT_SOURCE_DIR ${released})
include(${released}/cmake/targets.cmake)
foreach(part CPU FORMATS GL SDL INSPECTOR PROGRAM)
    set(TIERLINE_${part} ON)
endforeach()
set(TIERLINE_SDL_VERSION 2)
add_library(tierline INTERFACE)

# Without -noreset, the X server restarts when xdotool leaves, and turns the program away if it connects just then.
file(READ ${released}/tests/program/CMakeLists.txt program_tests)
string(REPLACE "--auto-servernum $" "--auto-servernum --server-args=-noreset $" program_tests "${program_tests}")
file(WRITE ${released}/tests/program/CMakeLists.txt "${program_tests}")

foreach(folder apps tests examples)
    add_subdirectory(${released}/${folder} ${folder})
endforeach()
# It tests internal containers, and nothing that a game can call.
set_source_files_properties(${released}/tests/core/containers_test.cpp TARGET_DIRECTORY core_tests
                            PROPERTIES HEADER_FILE_ONLY ON)

# The release's flags, given to today's program.
foreach(check same_bytes no_display animation refusals)
    add_test(NAME flags.demo.${check} COMMAND ${released}/tests/program/demo_test.sh ${todays_program} ${check})
endforeach()
foreach(check render refusals)
    add_test(NAME flags.files.${check}
             COMMAND ${released}/tests/program/files_test.sh ${todays_program} ${released}/tests/formats/data ${check})
endforeach()

configure_file(wrong_results.cmake CTestCustom.cmake COPYONLY)

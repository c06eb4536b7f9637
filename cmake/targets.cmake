list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})

# The settings that every target of this project is compiled with. None of them reaches a game's own code.
function(tierline_compile_settings target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    # Most of a file's compile time goes to its headers. Set CMAKE_UNITY_BUILD=OFF to compile each file alone.
    if(NOT DEFINED CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 20)
    endif()
    if(TIERLINE_ASSERTIONS)
        target_compile_definitions(${target} PRIVATE TIERLINE_ASSERTIONS)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /bigobj /fp:precise /utf-8)
        # Unlike MSVC, clang-cl fuses operations under /fp:precise.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS NOMINMAX)
    else()
        # The same calls must give the same picture everywhere, so no operation may be fused or reordered.
        target_compile_options(${target} PRIVATE
            -fno-fast-math -ffp-contract=off -fno-math-errno
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wnon-virtual-dtor)
        # clang 19 warns of a deprecated call inside libstdc++ 12's own std::stable_sort.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-U__DEPRECATED>)
        # g++ takes the sources of a unity build for headers, and so warns of their coroutines' lambdas.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15)
        # With this analysis, g++ 12 can drop the stores to an object that a function only passes on by value, as
        # Color::faded does. It shows at -O1 and -Os where the caller is in the same unity file. g++ 15 gets it right.
        target_compile_options(${target} PRIVATE -fno-ipa-modref)
    endif()
    # The sanitizers' presets name the targets that take longer to optimise than that would save their tests.
    if(target IN_LIST TIERLINE_UNOPTIMISED)
        target_compile_options(${target} PRIVATE -O0)
    endif()
    if(MINGW)
        # An unoptimised unity file has more sections than a plain object file can hold.
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
endfunction()

# Adds the library tierline::NAME.
function(tierline_add_library name)
    if(name STREQUAL "tierline")
        set(target tierline)
    else()
        set(target tierline_${name})
    endif()
    add_library(${target} ${ARGN})
    add_library(tierline::${name} ALIAS ${target})
    tierline_compile_settings(${target})
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name}
        POSITION_INDEPENDENT_CODE ON
        VERSION ${PROJECT_VERSION}
        # A minor release changes the binary interface, so a game must not load the library of another one.
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(BUILD_SHARED_LIBS)
        target_compile_definitions(${target} PUBLIC TIERLINE_SHARED)
        # It exports only what is marked: see <tierline/detail/api.hpp>.
        if(NOT CMAKE_CXX_VISIBILITY_PRESET STREQUAL "default")
            set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
        endif()
    endif()
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
    set_property(GLOBAL APPEND PROPERTY TIERLINE_LIBRARIES ${target})
endfunction()

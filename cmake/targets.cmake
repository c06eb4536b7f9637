# The settings that every target of this project is compiled with. None of them reaches a game's own code.
function(tierline_compile_settings target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    # Most of a file's compile time goes to its headers. Set CMAKE_UNITY_BUILD=OFF to compile each file alone.
    if(NOT DEFINED CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    endif()
    if(TIERLINE_ASSERTIONS)
        target_compile_definitions(${target} PRIVATE TIERLINE_ASSERTIONS)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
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
        SOVERSION ${PROJECT_VERSION_MAJOR})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
    set_property(GLOBAL APPEND PROPERTY TIERLINE_LIBRARIES ${target})
endfunction()

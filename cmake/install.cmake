include(CMakePackageConfigHelpers)
include(cmake/pkg-config.cmake)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tierline)
get_property(libraries GLOBAL PROPERTY TIERLINE_LIBRARIES)
get_property(tierline_formats_parts GLOBAL PROPERTY TIERLINE_FORMATS_PARTS)

install(DIRECTORY include/tierline TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
foreach(library IN LISTS libraries)
    # One export a library, so that a game needs only the packages of the parts that it asks for.
    get_target_property(part ${library} EXPORT_NAME)
    if(part STREQUAL "fonts")
        install(TARGETS ${library} EXPORT formats-targets)
        continue()
    endif()
    install(TARGETS ${library} EXPORT ${part}-targets)
    install(EXPORT ${part}-targets NAMESPACE tierline:: DESTINATION ${package_dir})
    tierline_install_pkg_config(${library} ${part})
endforeach()

if(BUILD_SHARED_LIBS)
    set(origin $ORIGIN)
    if(APPLE)
        set(origin @loader_path)
    endif()
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
               OUTPUT_VARIABLE bin_to_lib)
    set_property(TARGET ${libraries} APPEND PROPERTY INSTALL_RPATH ${origin})
    if(TIERLINE_PROGRAM)
        set_property(TARGET tierline_program APPEND PROPERTY INSTALL_RPATH ${origin}/${bin_to_lib})
    endif()
endif()

configure_package_config_file(cmake/tierline-config.cmake.in tierline-config.cmake INSTALL_DESTINATION ${package_dir})
# Before 1.0, a minor release may have a break.
write_basic_package_version_file(tierline-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/tierline-config.cmake ${PROJECT_BINARY_DIR}/tierline-config-version.cmake
              cmake/import-library.cmake cmake/sdl-gpu-dependencies.cmake
        DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_SOURCE_GENERATOR "")
    include(CPack)
endif()

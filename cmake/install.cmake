include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tierline)
get_property(libraries GLOBAL PROPERTY TIERLINE_LIBRARIES)

install(DIRECTORY include/tierline TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
foreach(library IN LISTS libraries)
    # One export a library, so that a game needs only the packages of the parts that it asks for.
    get_target_property(part ${library} EXPORT_NAME)
    install(TARGETS ${library} EXPORT ${part}-targets)
    install(EXPORT ${part}-targets NAMESPACE tierline:: DESTINATION ${package_dir})
endforeach()

configure_package_config_file(cmake/tierline-config.cmake.in tierline-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(tierline-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/tierline-config.cmake ${PROJECT_BINARY_DIR}/tierline-config-version.cmake
        DESTINATION ${package_dir})

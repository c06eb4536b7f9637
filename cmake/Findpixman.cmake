# pixman, which the tests and the benchmark compare with, installs no CMake package. This defines pixman::pixman.
find_path(pixman_INCLUDE_DIR pixman.h PATH_SUFFIXES pixman-1)
find_library(pixman_LIBRARY pixman-1)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(pixman REQUIRED_VARS pixman_LIBRARY pixman_INCLUDE_DIR)
if(pixman_FOUND AND NOT TARGET pixman::pixman)
    add_library(pixman::pixman UNKNOWN IMPORTED)
    set_target_properties(pixman::pixman PROPERTIES
        IMPORTED_LOCATION ${pixman_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${pixman_INCLUDE_DIR})
endif()

# What tierline::formats links with. Both the build and the installed package read this.
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Freetype REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(tierline_codecs REQUIRED QUIET IMPORTED_TARGET libzstd spng libturbojpeg)

if(NOT TARGET tierline::b64)
    find_library(TIERLINE_B64_LIBRARY b64 REQUIRED)
    add_library(tierline::b64 UNKNOWN IMPORTED)
    set_target_properties(tierline::b64 PROPERTIES IMPORTED_LOCATION ${TIERLINE_B64_LIBRARY})
endif()

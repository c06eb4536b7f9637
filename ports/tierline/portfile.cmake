# Untried: vcpkg has never built this port. It is an overlay port, which builds the checkout that it lies in.
get_filename_component(SOURCE_PATH "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

vcpkg_check_features(OUT_FEATURE_OPTIONS options
    FEATURES
        c TIERLINE_C
        cpu TIERLINE_CPU
        formats TIERLINE_FORMATS
        freetype TIERLINE_FREETYPE
        gif TIERLINE_GIF
        gl TIERLINE_GL
        harfbuzz TIERLINE_HARFBUZZ
        iconv TIERLINE_ICONV
        inspector TIERLINE_INSPECTOR
        jpeg TIERLINE_JPEG
        pcre2 TIERLINE_PCRE2
        sdl-gpu TIERLINE_SDL_GPU
        webp TIERLINE_WEBP
        zstd TIERLINE_ZSTD)

if("sdl2" IN_LIST FEATURES AND "sdl3" IN_LIST FEATURES)
    message(FATAL_ERROR "tierline::sdl is built for one SDL. Choose the feature sdl2 or sdl3.")
elseif("sdl2" IN_LIST FEATURES)
    list(APPEND options -DTIERLINE_SDL=ON -DTIERLINE_SDL_VERSION=2)
elseif("sdl3" IN_LIST FEATURES)
    list(APPEND options -DTIERLINE_SDL=ON -DTIERLINE_SDL_VERSION=3)
else()
    list(APPEND options -DTIERLINE_SDL=OFF)
endif()

vcpkg_cmake_configure(SOURCE_PATH "${SOURCE_PATH}" OPTIONS ${options} -DTIERLINE_PROGRAM=OFF)
vcpkg_cmake_install()
vcpkg_copy_pdbs()
vcpkg_cmake_config_fixup(CONFIG_PATH lib/cmake/tierline)
vcpkg_fixup_pkgconfig()

file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/debug/include" "${CURRENT_PACKAGES_DIR}/debug/share"
                    "${CURRENT_PACKAGES_DIR}/share/doc")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE")

# What tierline::formats links with. Both the build and the installed package read this.
#
# `tierline_formats_wanted` lists the optional parts to look for. Each that is found gets tierline_<PART>_libraries.
include(${CMAKE_CURRENT_LIST_DIR}/import-library.cmake)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)

# Sets tierline_<PART>_libraries to the first of these targets that exists.
macro(tierline_first_target part)
    foreach(tierline_target ${ARGN})
        if(TARGET ${tierline_target} AND NOT tierline_${part}_libraries)
            set(tierline_${part}_libraries ${tierline_target})
        endif()
    endforeach()
endmacro()

if("JPEG" IN_LIST tierline_formats_wanted)
    find_package(libjpeg-turbo CONFIG QUIET)
    tierline_first_target(JPEG libjpeg-turbo::turbojpeg libjpeg-turbo::turbojpeg-static)
endif()

if("WEBP" IN_LIST tierline_formats_wanted)
    find_package(WebP CONFIG QUIET)
    tierline_import_library(WebP::webp webp webp/decode.h)
    tierline_import_library(WebP::webpdemux webpdemux webp/demux.h WebP::webp)
    tierline_first_target(WEBP WebP::webpdemux)
endif()

if("GIF" IN_LIST tierline_formats_wanted)
    find_package(GIF 5.2 QUIET)
    tierline_first_target(GIF GIF::GIF)
endif()

if("PCRE2" IN_LIST tierline_formats_wanted)
    if(NOT TARGET PCRE2::8BIT)
        find_package(PCRE2 CONFIG QUIET COMPONENTS 8BIT)
    endif()
    tierline_import_library(PCRE2::8BIT pcre2-8 pcre2.h)
    tierline_first_target(PCRE2 PCRE2::8BIT)
endif()

if("ICONV" IN_LIST tierline_formats_wanted)
    find_package(Iconv QUIET)
    tierline_first_target(ICONV Iconv::Iconv)
endif()

if("ZSTD" IN_LIST tierline_formats_wanted)
    find_package(zstd CONFIG QUIET)
    tierline_first_target(ZSTD zstd::libzstd_shared zstd::libzstd_static)
endif()

if("FREETYPE" IN_LIST tierline_formats_wanted)
    find_package(Freetype QUIET)
    tierline_first_target(FREETYPE Freetype::Freetype)
endif()

if("HARFBUZZ" IN_LIST tierline_formats_wanted AND tierline_FREETYPE_libraries)
    if(NOT TARGET harfbuzz::harfbuzz)
        find_package(harfbuzz CONFIG QUIET)
    endif()
    tierline_import_library(harfbuzz::harfbuzz harfbuzz hb.h)
    # HarfBuzz shapes one run of text. ICU finds the runs' directions, and where a line may break.
    find_package(ICU QUIET COMPONENTS uc data)
    if(TARGET harfbuzz::harfbuzz AND ICU_FOUND)
        set(tierline_HARFBUZZ_libraries harfbuzz::harfbuzz ICU::uc ICU::data)
    endif()
endif()

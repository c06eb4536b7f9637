# For a library whose CMake package some systems leave out. Further arguments are the targets that it links with.
function(tierline_import_library target library header)
    if(TARGET ${target})
        return()
    endif()
    find_library(TIERLINE_${library}_LIBRARY NAMES ${library} lib${library})
    find_path(TIERLINE_${library}_INCLUDE_DIR ${header} PATH_SUFFIXES ${library})
    mark_as_advanced(TIERLINE_${library}_LIBRARY TIERLINE_${library}_INCLUDE_DIR)
    if(TIERLINE_${library}_LIBRARY AND TIERLINE_${library}_INCLUDE_DIR)
        add_library(${target} UNKNOWN IMPORTED)
        set_target_properties(${target} PROPERTIES
            IMPORTED_LOCATION ${TIERLINE_${library}_LIBRARY}
            INTERFACE_INCLUDE_DIRECTORIES ${TIERLINE_${library}_INCLUDE_DIR}
            INTERFACE_LINK_LIBRARIES "${ARGN}")
    endif()
endfunction()

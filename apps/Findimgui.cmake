# Finds Dear ImGui as imgui::imgui. Debian has no CMake package for it, and conda-forge's needs the headers of all its
# back ends, of which this project uses none.
find_path(imgui_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
find_library(imgui_LIBRARY NAMES imgui imguid)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(imgui REQUIRED_VARS imgui_LIBRARY imgui_INCLUDE_DIR)

if(imgui_FOUND AND NOT TARGET imgui::imgui)
    add_library(imgui::imgui UNKNOWN IMPORTED)
    set_target_properties(imgui::imgui PROPERTIES
        IMPORTED_LOCATION ${imgui_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${imgui_INCLUDE_DIR})
    # Debian builds it with the stb library, in place of its own copy.
    cmake_path(GET imgui_LIBRARY PARENT_PATH imgui_folder)
    find_library(imgui_STB_LIBRARY stb PATHS ${imgui_folder} NO_DEFAULT_PATH)
    if(imgui_STB_LIBRARY)
        set_target_properties(imgui::imgui PROPERTIES INTERFACE_LINK_LIBRARIES ${imgui_STB_LIBRARY})
    endif()
endif()

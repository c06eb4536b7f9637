add_subdirectory(sfml)

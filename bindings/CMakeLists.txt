add_subdirectory(sqlite)

add_subdirectory(c)
add_subdirectory(python)
add_subdirectory(sqlite)

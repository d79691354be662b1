# Its own copy of sql.cpp calls the host's SQLite. The linker takes it in place of the library's, and
# then drops the system's SQLite as unused, so that no process ends up with two.
add_library(plybase_sqlite MODULE extension.cpp ${PROJECT_SOURCE_DIR}/schema/sql.cpp)
set_target_properties(plybase_sqlite PROPERTIES PREFIX "")
target_compile_definitions(plybase_sqlite PRIVATE PLYBASE_HOST_SQLITE)
target_link_libraries(plybase_sqlite PRIVATE plybase_query)
target_link_options(plybase_sqlite PRIVATE LINKER:--as-needed)
install(TARGETS plybase_sqlite LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

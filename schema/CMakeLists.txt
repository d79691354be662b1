file(READ schema.sql schema_sql)
file(READ graphs.sql graphs_sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS schema.sql graphs.sql)
configure_file(schema_text.cpp.in schema_text.cpp @ONLY)

plybase_library(plybase_schema sql.cpp)
target_sources(plybase_schema PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/schema_text.cpp)
target_link_libraries(plybase_schema PUBLIC plybase_notation PRIVATE PkgConfig::zstd PkgConfig::xxhash)

# Whatever links to plybase_schema also links to exactly one of these: the system's SQLite, or that of
# the program that loads it as an extension.
add_library(plybase_system_sqlite OBJECT sql.cpp)
target_link_libraries(plybase_system_sqlite PUBLIC SQLite::SQLite3 PRIVATE plybase_schema)
add_library(plybase_host_sqlite OBJECT EXCLUDE_FROM_ALL sql.cpp)
target_compile_definitions(plybase_host_sqlite PRIVATE PLYBASE_HOST_SQLITE)
target_include_directories(plybase_host_sqlite SYSTEM PUBLIC ${SQLite3_INCLUDE_DIRS})
target_link_libraries(plybase_host_sqlite PRIVATE plybase_schema)

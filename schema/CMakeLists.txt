file(READ schema.sql schema_sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS schema.sql)
configure_file(schema_text.cpp.in schema_text.cpp @ONLY)

plybase_library(plybase_schema)
target_sources(plybase_schema PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/schema_text.cpp)
target_link_libraries(plybase_schema PUBLIC plybase_games
                      PRIVATE SQLite::SQLite3 PkgConfig::zstd PkgConfig::xxhash)

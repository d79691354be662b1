if(EMSCRIPTEN)
  set(left_out grammar/table_row.cpp stream/record_reader.cpp stream/table_layout.cpp)
endif()
plybase_library(plybase_notation ${left_out})
target_link_libraries(plybase_notation PUBLIC plybase_games nlohmann_json::nlohmann_json PRIVATE ${csv_LIBRARY})
target_include_directories(plybase_notation SYSTEM PRIVATE ${rapidjson_INCLUDE_DIR})
# Rules files need lines but no tables, and the SQLite extension is to need no libcsv.
set_source_files_properties(grammar/table_row.cpp stream/line_reader.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

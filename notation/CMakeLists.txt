if(EMSCRIPTEN)
  set(left_out stream/csv_row.cpp stream/entry_reader.cpp stream/record_reader.cpp stream/table_layout.cpp)
endif()
plybase_library(plybase_notation ${left_out})
target_link_libraries(plybase_notation PUBLIC plybase_games nlohmann_json::nlohmann_json PRIVATE ${csv_LIBRARY})
# Rules files need lines but no tables, and the C library is to need no libcsv.
set_source_files_properties(stream/line_reader.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

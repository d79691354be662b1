plybase_library(plybase_lookup)
set_source_files_properties(reader_pool.cpp PROPERTIES COMPILE_DEFINITIONS
                            "PLYBASE_DATA_FROM_BIN=\"${data_from_bin}\";PLYBASE_DATA_FROM_LIB=\"${data_from_lib}\"")
target_link_libraries(plybase_lookup PUBLIC plybase_schema plybase_search)

plybase_library(plybase_input)
target_link_libraries(plybase_input PUBLIC plybase_lookup PRIVATE ${csv_LIBRARY})

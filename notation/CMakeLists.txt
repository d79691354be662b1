plybase_library(plybase_notation)
target_link_libraries(plybase_notation PUBLIC plybase_games nlohmann_json::nlohmann_json PRIVATE ${csv_LIBRARY})

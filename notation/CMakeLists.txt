plybase_library(plybase_notation)
target_link_libraries(plybase_notation PUBLIC plybase_games PRIVATE nlohmann_json::nlohmann_json ${csv_LIBRARY})

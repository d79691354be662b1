// Kaggle's ConnectX: an observation, and the replay of an episode.
#include <nlohmann/json.hpp>

#include "notation/dialects/recoding.h"

namespace plybase {
namespace {

// From the boards and not from the actions, of which the last may be one that was refused.
std::string moves_of_steps(const nlohmann::json& steps, std::size_t columns) {
  std::string moves;
  std::vector<int> before;
  for (const nlohmann::json& step : steps) {
    const auto board = step.at(0).at("observation").at("board").get<std::vector<int>>();
    before.resize(board.size());
    int placed = 0;
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      if (board[cell] == before[cell]) continue;
      if (before[cell] != 0 || ++placed > 1 ||
          board[cell] != static_cast<int>(moves.size() % 2) + 1)
        throw InputError(
            "after move {} of the Kaggle replay, the boards do not follow move by move",
            moves.size());
      moves += static_cast<char>('a' + cell % columns);
    }
    before = board;
  }
  if (moves.empty()) throw InputError("the Kaggle replay has no moves");
  return moves;
}

void read_kaggle(const nlohmann::json& object, Record& record) {
  try {
    const nlohmann::json setting = object.value("configuration", nlohmann::json::object());
    const int columns = setting.value("columns", 7);
    if (object.contains("configuration") || object.contains("steps"))
      record.fields[Record::game] = fmt::format("connect{}-{}x{}", setting.value("inarow", 4),
                                                columns, setting.value("rows", 6));
    if (object.contains("steps")) {
      record.fields[Record::moves] = moves_of_steps(object["steps"], std::max(columns, 1));
    } else if (object.contains("observation")) {
      record.fields[Record::board] = object["observation"].at("board").dump();
    }
  } catch (const nlohmann::json::exception&) {
    throw InputError("this is neither an observation nor a replay of Kaggle's ConnectX");
  }
}

// An object has a board of its own size, or names its game.
const char* kaggle_game_of(const Record& given) {
  const bool is_list = given[Record::board].empty() || board_has(given, ",");
  return is_list && !board_has(given, "{") ? "connect4" : nullptr;
}

}  // namespace

Dialect kaggle_dialect() {
  return {.name = "kaggle",
          .counts_actions = true,
          .resembles = [](const Record& given) { return board_has(given, "{"); },
          .game_of = kaggle_game_of,
          .read_keys = read_kaggle};
}

}  // namespace plybase

// Kaggle: an observation or a replay of ConnectX, and a replay of the Game Arena.
#include <algorithm>

#include "notation/dialects/recoding.h"

namespace plybase {
namespace {

const std::vector<TextTree>& connectx_board(const TextTree& holder) {
  const TextTree& board = holder["observation"]["board"];
  if (board.kind == TextTree::list) return board.items;
  throw InputError("this is neither an observation nor a replay of Kaggle's ConnectX");
}

// From the boards and not from the actions, of which the last may be one that was refused.
std::string moves_of_steps(const TextTree& steps, std::size_t columns) {
  std::string moves;
  std::vector<std::string_view> before;
  for (const TextTree& step : steps.items) {
    const std::vector<TextTree>& board = connectx_board(step.items.empty() ? step : step.items[0]);
    before.resize(board.size(), "0");
    for (std::size_t cell = 0, placed = 0; cell < board.size(); ++cell) {
      if (board[cell].text == before[cell]) continue;
      if (before[cell] != "0" || ++placed > 1 ||
          board[cell].text != (moves.size() % 2 == 0 ? "1" : "2"))
        throw InputError(
            "after move {} of the Kaggle replay, the boards do not follow move by move",
            moves.size());
      moves += static_cast<char>('a' + cell % columns);
      before[cell] = board[cell].text;
    }
  }
  if (moves.empty()) throw InputError("the Kaggle replay has no moves");
  return moves;
}

void read_connectx(const TextTree& object, Record& record) {
  const auto setting = [&](std::string_view key, int usual) {
    const TextTree& value = object["configuration"][key];
    return value.is_null() ? usual : integer_in(value.text, 1, max_cells);
  };
  const bool is_replay = !object["steps"].is_null();
  if (is_replay || !object["configuration"].is_null()) {
    record.fields[Record::game] = fmt::format("connect{}-{}x{}", setting("inarow", 4),
                                              setting("columns", 7), setting("rows", 6));
  }
  if (is_replay) {
    record.fields[Record::moves] = moves_of_steps(object["steps"], setting("columns", 7));
  } else if (!object["observation"].is_null()) {
    record.fields[Record::board] = TextTree{TextTree::list, "", connectx_board(object)}.str();
  }
}

// An object has a board of its own size, or names its game.
const char* kaggle_game_of(const Record& given) {
  const bool is_list = given[Record::board].empty() || board_has(given, ",");
  return is_list && !board_has(given, "{") ? "connect4" : nullptr;
}

// From OpenSpiel's name, as in connect_four_proxy(columns=7,rows=6,x_in_row=4).
std::string game_of_openspiel(const std::string& text, const TextTree& later_settings) {
  const std::vector<std::string_view> words = cut(text, " (,=)");
  const auto setting = [&](std::string_view key, std::string_view usual) {
    const auto found = std::ranges::find(words, key);
    if (!later_settings[key].is_null()) return fold(later_settings[key].text);
    return fold(words.end() - found > 1 ? found[1] : usual);
  };
  const std::string name = replace_all(text.substr(0, text.find('(')), "_proxy", "");
  if (name == "tic_tac_toe") return "tictactoe";
  if (name == "othello") return "othello-8x8";
  if (name == "connect_four")
    return fmt::format("connect{}-{}x{}", setting("x_in_row", "4"), setting("columns", "7"),
                       setting("rows", "6"));
  if (name == "mnk")
    return fmt::format("mnk-{}x{}-{}", setting("m", "15"), setting("n", "15"), setting("k", "5"));
  if (name == "gomoku" && setting("dims", "2") == "2" && setting("anti", "") != "true" &&
      setting("wrap", "") != "true")
    return fmt::format("mnk-{0}x{0}-{1}", setting("size", "15"), setting("connect", "5"));
  throw InputError("the replay is of {}, which is none of Plybase's games", quote(text));
}

}  // namespace

void read_game_arena(const TextTree& object, Record& record) {
  const TextTree& configuration = object["configuration"];
  if (configuration["openSpielGameString"].is_null()) return;
  const TextTree& actions = object["info"]["actionHistory"];
  if (actions.is_leaf()) throw InputError("the Game Arena replay has no info.actionHistory");
  record.own_game = game_of_openspiel(configuration["openSpielGameString"].str(),
                                      configuration["openSpielGameParameters"]);
  record.own_dialect = "openspiel";
  record.fields[Record::moves] = actions.str();
}

Dialect kaggle_dialect() {
  return {.name = "kaggle",
          .counts_actions = true,
          .resembles = [](const Record& given) { return board_has(given, "{"); },
          .game_of = kaggle_game_of,
          .read_keys = read_connectx};
}

}  // namespace plybase

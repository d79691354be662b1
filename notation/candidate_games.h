// The games that a text without a game's name may be of.
#pragma once

#include <functional>
#include <vector>

#include "notation/board/board_scan.h"
#include "notation/rules_file.h"

namespace plybase {

// A scan, and a game with as many cells.
struct BoardReading {
  SharedRules game;
  const BoardScan* scan = nullptr;
  // The database has it beside the usual game of that size.
  bool is_rival = false;
};

// Each is asked only when it is needed, since it may open a file.
struct CandidateGames {
  using List = std::function<std::vector<SharedRules>()>;

  std::function<SharedGame(const std::string&)> named = [](const std::string& name) {
    return game_of_text(name);
  };
  // For text that has no board.
  std::function<SharedGame()> usual = [] { return make_game("tictactoe"); };
  // Those of the user's database, and those that come after them.
  List stored = [] { return std::vector<SharedRules>(); };
  List shipped = [] { return std::vector<SharedRules>(); };

  // The database's only game if that has no cells, and else null.
  std::function<SharedGame()> only_named = [] { return nullptr; };

  SharedRules with_cells(const std::string& name) const {
    return require_cells(named(name), "this notation");
  }
  // In the given game, or in any if that is null. Throws InputError if there is none.
  std::vector<BoardReading> fitting(const std::vector<BoardScan>& scans,
                                    const SharedRules& given) const;
};

}  // namespace plybase

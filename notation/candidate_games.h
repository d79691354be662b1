// The games that a text without a game's name may be of.
#pragma once

#include <functional>
#include <vector>

#include "notation/board/board_scan.h"
#include "notation/rules_file.h"

namespace plybase {

// Each is asked only when it is needed, since it may open a file.
struct CandidateGames {
  using List = std::function<std::vector<SharedRules>()>;

  std::function<SharedRules(const std::string&)> named = [](const std::string& name) {
    return game_of_text(name);
  };
  // For text that has no board.
  std::function<SharedRules()> usual = [] { return make_game("tictactoe"); };
  // Those of the user's database, and those that come after them.
  List stored = [] { return std::vector<SharedRules>(); };
  List shipped = [] { return std::vector<SharedRules>(); };

  std::vector<SharedRules> of_size(int cells) const;
  // Throws InputError unless there is just one.
  SharedRules fitting(const BoardScan& scan) const;
  // The database's other games with as many cells.
  std::vector<SharedRules> rivals_of(const Rules& taken) const;
};

}  // namespace plybase

// The games that a text without a game's name may be of.
#pragma once

#include <functional>
#include <vector>

#include "notation/board/board_scan.h"
#include "notation/located.h"
#include "notation/rules_file.h"

namespace plybase {

// A game of so many cells is not one that people mean without saying so.
constexpr int most_cells_taken_silently = 32;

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
  // For a game that was picked by the size of its board.
  void note_choice(Located& located) const;
};

}  // namespace plybase

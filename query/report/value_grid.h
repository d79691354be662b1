// A value for each move but a pass, for `-s`, the pictures and the hints.
#pragma once

#include <map>
#include <set>
#include <string>

#include "lookup/oracle.h"

namespace plybase {

struct GridView {
  const Game& rules;
  State state;
  // Whose values they are. Teaching material gives the first player's, whoever is to move.
  Side side;
};

struct ValueGrid {
  std::map<Move, double> by_move;
  Side side = Side::first;
  bool is_whole_numbers = false;
  // What the values are and whose, without a full stop.
  std::string caption;
  // The moves whose values come from playouts, and a sentence on them if there are any.
  std::set<Move> estimated;
  std::string footnote;

  std::string label(Move move) const;
};

ValueGrid random_play_grid(Oracle& oracle, const GridView& view, Playouts playouts = {});
ValueGrid minimax_grid(Oracle& oracle, const GridView& view);
ValueGrid search_grid(const GridView& view, const SearchResult& result, int depth);

}  // namespace plybase

// A value on each legal cell, for `-s`, the pictures and the hints.
#pragma once

#include <map>
#include <string>

#include "lookup/oracle.h"

namespace plybase {

struct ValueGrid {
  // For the first player, whoever is to move: that is the convention of the teaching material.
  std::map<int, double> by_cell;
  bool is_whole_numbers = false;
  // What the values are and whose, without a full stop.
  std::string caption;
};

ValueGrid random_play_grid(Oracle& oracle, const State& state);
ValueGrid minimax_grid(Oracle& oracle, const State& state);
ValueGrid search_grid(const Rules& rules, const State& state, const SearchResult& result,
                      int depth);

}  // namespace plybase

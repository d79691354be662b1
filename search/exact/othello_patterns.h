// What Othello's network sees of a board: corners, edges and lines, each in its four turns.
#pragma once

#include <string_view>
#include <utility>

#include "games/geometry.h"
#include "search/exact/patterns.h"

namespace plybase {

// There are none, unless the board is 6x6 or 8x8.
inline Patterns othello_patterns(const Geometry& board) {
  std::vector<std::string_view> names;
  if (board.width() == 6 && board.height() == 6) {
    names = {"a1b1a2b2c1c2a3b3c3", "a1b1c1b2e2d1e1f1", "b1c1b2c2d2e2d1e1", "a2b2c2d2e2f2",
             "a3b3c3d3e3f3",       "a1b1a2b2c3d4e5f6", "a5b4c3d2e1",       "a4b3c2d1"};
  } else if (board.width() == 8 && board.height() == 8) {
    names = {"a1b1a2b2c1c2a3b3c3", "a1b1c1d1e1f1g1h1", "a2b2c2d2e2f2g2h2", "a3b3c3d3e3f3g3h3",
             "a4b4c4d4e4f4g4h4",   "a1b2c3d4e5f6g7h8", "a7b6c5d4e3f2g1",   "a6b5c4d3e2f1"};
  }
  std::vector<Patterns::Pattern> patterns;
  for (const std::string_view cells : names) {
    Patterns::Pattern& turns = patterns.emplace_back(4);
    for (std::size_t at = 0; at < cells.size(); at += 2) {
      int x = cells[at] - 'a';
      int y = cells[at + 1] - '1';
      for (Patterns::Image& image : turns) {
        image.push_back(board.cell(x, y));
        x = board.width() - 1 - std::exchange(y, x);
      }
    }
  }
  return Patterns(patterns);
}

}  // namespace plybase

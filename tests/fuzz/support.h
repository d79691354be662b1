// What the libFuzzer targets share. The first byte of an input picks the game, and the rest is the
// text.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "games/catalog.h"

namespace plybase {

struct FuzzInput {
  const Rules& rules;
  std::string_view text;
};

inline FuzzInput split_input(const std::uint8_t* data, std::size_t size) {
  static const std::vector<SharedRules> games = {make_game("tictactoe"), make_game("othello"),
                                                 make_game("connect4-5x4"),
                                                 make_game("othello-8x8")};
  if (size == 0) return {*games[0], ""};
  return {*games[data[0] % games.size()], {reinterpret_cast<const char*>(data) + 1, size - 1}};
}

inline void expect(bool condition) {
  if (!condition) std::abort();
}

}  // namespace plybase

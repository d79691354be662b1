// One scale for all that a search can find, from the side to move's view:
//
//     losses, worst first  <  estimates, with a draw as 0  <  wins, best last
//
// A win is `decisive` plus 128 times its score. The gaps leave room to prefer a shorter game.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "games/rules.h"

namespace plybase {

constexpr int decisive = 1 << 24;
constexpr int infinite = 1 << 30;
// No search looks further ahead.
constexpr int max_depth = 1000;

constexpr int value_of_result(int score) {
  return sign(score) * decisive + score * 128;
}
constexpr bool is_decisive(int value) {
  return value >= decisive || value <= -decisive;
}
// The score of a win or a loss; an estimate as it is.
constexpr int plain_value(int value) {
  return is_decisive(value) ? sign(value) * ((value * sign(value) - decisive + 127) / 128) : value;
}

// Alpha-beta proves of some nodes only that they are at least, or at most, so good.
enum class Bound : std::uint8_t { exact, lower, upper };
constexpr Bound opposite(Bound bound) {
  if (bound == Bound::exact) return bound;
  return bound == Bound::lower ? Bound::upper : Bound::lower;
}

struct SearchedMove {
  Move move;
  int value;
  Bound bound = Bound::exact;
};

struct SearchResult {
  int value = 0;
  // In the game's own order.
  std::vector<SearchedMove> moves;
  std::uint64_t nodes = 0;
  // Nodes where the game or the depth ended. Only the textbook searches count them.
  std::uint64_t leaves = 0;
  // Whether the depth ended anywhere before the game did. The tuned search of cells does not tell.
  bool is_cut_off = false;

  // The moves that are known to keep `value`.
  std::vector<Move> best() const;
};

// "corners" or "5,1,1". Throws InputError.
Weights parse_weights(std::string_view text);

// "+3", "0", "-12"; and "win +3" or "loss -3" for a finished game, if `among_estimates`.
std::string value_text(int value, bool among_estimates);

}  // namespace plybase

// The six values of a position or a move, and how they follow from those of the children.
#pragma once

#include <optional>

#include "games/position.h"

namespace plybase {

// The outcome when both sides pick uniformly among their legal moves.
struct RandomPlay {
  double win = 0;
  double draw = 0;
  double loss = 0;
  double score = 0;

  bool operator==(const RandomPlay&) const = default;
};

// How much to find out about a position. Each level includes those before it.
enum class Detail { score, minimax, all };

struct Values {
  int score = 0;
  // Placements left in perfect play.
  int distance = 0;
  std::optional<RandomPlay> random;
  // If not, `distance` is 0.
  bool has_distance = true;

  static Values finished(int score);
  // From the values of a child to those of the move that leads to it.
  Values before(Move move) const;
  // Without what `detail` does not ask for.
  Values cut_to(Detail detail) const;
  bool operator==(const Values&) const = default;
};

// Orders moves by score, and then a winner takes the shortest game and anyone else the longest.
constexpr int preference(int score, int distance) {
  return score * 256 + (score > 0 ? 255 - distance : distance);
}

// Combines the values of all moves of a position into the position's own.
class Backup {
 public:
  void add(const Values& move);
  Values result() const;

 private:
  Values total_{0, 0, RandomPlay{}};
  int moves_ = 0;
};

}  // namespace plybase

// The six values of a position or a move, and how they follow from those of the children.
#pragma once

#include <algorithm>
#include <optional>

#include "games/position.h"

namespace plybase {

// The outcome when both sides pick uniformly among their legal moves.
struct RandomPlay {
  double win = 0;
  double draw = 0;
  double loss = 0;
  double score = 0;

  // Subtracting from zero, unlike negating, never gives -0.0.
  constexpr RandomPlay for_opponent() const { return {loss, draw, win, 0.0 - score}; }
  constexpr void add(const RandomPlay& other, double share = 1) {
    win += share * other.win;
    draw += share * other.draw;
    loss += share * other.loss;
    score += share * other.score;
  }
  // Rounding may have gone past 1, and SQLite would drop the sign of a -0.
  constexpr RandomPlay tidied() const {
    return {std::min(win, 1.0), std::min(draw, 1.0), std::min(loss, 1.0), score + 0.0};
  }
  bool operator==(const RandomPlay&) const = default;
};

// How much to find out about a position. Each level includes those before it.
enum class Detail { none, score, minimax, all };

struct Values {
  int score = 0;
  // Moves left in perfect play, without passes.
  int distance = 0;
  std::optional<RandomPlay> random;
  // If not, `distance` is 0.
  bool has_distance = true;
  // If not, it has no value at all.
  bool has_score = true;
  // Play that keeps the draw can go on for ever, so there is no distance.
  bool is_endless = false;

  static constexpr Values unknown() { return {0, 0, std::nullopt, false, false}; }

  static constexpr Values finished(int score) {
    return {score, 0,
            RandomPlay{score > 0 ? 1.0 : 0.0, score == 0 ? 1.0 : 0.0, score < 0 ? 1.0 : 0.0,
                       static_cast<double>(score)}};
  }

  // From the values of a child to those of the move that leads to it. `view` is 1 if the same side
  // moves there again, and else -1.
  constexpr Values before(Move move, int view = -1) const {
    Values earlier = *this;
    earlier.score *= view;
    if (has_distance && move != pass_move) ++earlier.distance;
    if (random && view < 0) earlier.random = random->for_opponent();
    return earlier;
  }
  // The other way, and without the random-play values.
  constexpr Values after(Move move, int view) const {
    Values later = cut_to(Detail::minimax);
    later.score *= view;
    if (has_distance && move != pass_move) --later.distance;
    return later;
  }

  // Without what `detail` does not ask for.
  constexpr Values cut_to(Detail detail) const {
    if (detail == Detail::all) return *this;
    if (detail == Detail::minimax)
      return {score, distance, std::nullopt, has_distance, has_score, is_endless};
    return detail == Detail::score ? Values{score, 0, std::nullopt, false, has_score} : unknown();
  }

  bool operator==(const Values&) const = default;
};

// Orders moves by score, and then a winner takes the shortest game and anyone else the longest.
constexpr int preference(int score, int distance) {
  return score * 256 + (score > 0 ? 255 - distance : distance);
}

// Combines the values of all moves of a position into the position's own.
class Backup {
 public:
  void add(const Values& move) {
    if (moves_++ == 0 ||
        preference(move.score, move.distance) > preference(total_.score, total_.distance)) {
      total_.score = move.score;
      total_.distance = move.distance;
    }
    if (!move.random) total_.random.reset();
    if (total_.random) total_.random->add(*move.random);
  }

  Values result() const {
    Values mean = total_;
    if (const auto& sum = total_.random)
      mean.random = {sum->win / moves_, sum->draw / moves_, sum->loss / moves_,
                     sum->score / moves_};
    return mean;
  }

 private:
  Values total_{0, 0, RandomPlay{}};
  int moves_ = 0;
};

}  // namespace plybase

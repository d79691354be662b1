#include "search/random/playout_kernels.h"

#include <algorithm>
#include <vector>

#include "base/request_clock.h"
#include "games/line_game.h"
#include "search/exact/othello_board.h"

namespace plybase {
namespace {

// Both give all ones or zero.
PLYBASE_INLINE Lanes is_zero(Lanes lanes) {
  return Lanes(lanes == 0);
}
PLYBASE_INLINE Lanes is_below(Lanes lanes, Lanes bound) {
  using Signed [[gnu::vector_size(32)]] = std::int64_t;
  return Lanes(Signed(lanes) < Signed(bound));
}

// The playouts turn the board half round, so that a falling piece takes the lowest bit of its
// column.
Bits half_turned(const Geometry& board, Bits cells) {
  Bits image = 0;
  for (const int cell : Cells(cells)) image |= bit(board.cells() - 1 - cell);
  return image;
}

std::vector<LineShape> half_turned_shapes(const Rules& rules) {
  std::vector<Bits> lines;
  for (const Bits line : rules.lines()) lines.push_back(half_turned(rules.geometry(), line));
  return shapes_of(lines);
}

// Lines of any shape, each as a chain of tests of four cells.
class AnyLines {
 public:
  explicit AnyLines(const Rules& rules) {
    for (const LineShape& shape : half_turned_shapes(rules)) {
      std::vector<Bits> steps;
      for (const int cell : Cells(shape.cells - 1)) steps.push_back(cell);
      steps.resize(std::max<std::size_t>((steps.size() + 2) / 3 * 3, 3));
      for (std::size_t i = 0; i < steps.size(); i += 3) {
        tests_.push_back({each_lane(shape.starts), each_lane(steps[i]), each_lane(steps[i + 1]),
                          each_lane(steps[i + 2]), i + 3 == steps.size()});
      }
    }
  }

  PLYBASE_INLINE Lanes find(Lanes pieces) const {
    Lanes found{};
    Lanes starts = pieces;
    for (const Test& test : tests_) {
      starts &= test.starts & pieces >> test.second & pieces >> test.third & pieces >> test.fourth;
      if (!test.ends_shape) continue;
      found |= starts;
      starts = pieces;
    }
    return found;
  }

 private:
  struct Test {
    Lanes starts;
    Lanes second;
    Lanes third;
    Lanes fourth;
    bool ends_shape;
  };

  std::vector<Test> tests_;
};

// Up to four directions of three or four in a row. Such a run is two pairs.
class ShortRuns {
 public:
  static bool fits(const Rules& rules) {
    const int length = rules.variant().line_length;
    return (length == 3 || length == 4) && half_turned_shapes(rules).size() <= 4 &&
           std::ranges::all_of(half_turned_shapes(rules), [&](const LineShape& shape) {
             const Bits pair = 1 | bit(std::countr_zero(shape.cells - 1));
             return shape.cells == (pair | pair << second_pair(shape));
           });
  }

  explicit ShortRuns(const Rules& rules) {
    for (auto* run = runs_.data(); const LineShape& shape : half_turned_shapes(rules)) {
      *run++ = {each_lane(shape.starts),
                each_lane(static_cast<Bits>(std::countr_zero(shape.cells - 1))),
                each_lane(second_pair(shape))};
    }
  }

  PLYBASE_INLINE Lanes find(Lanes pieces) const {
    Lanes found{};
#pragma GCC unroll 4
    for (const Run& run : runs_) {
      const Lanes pairs = pieces & pieces >> run.step;
      found |= pairs & run.starts & pairs >> run.second_pair;
    }
    return found;
  }

 private:
  struct Run {
    Lanes starts;
    Lanes step;
    Lanes second_pair;
  };

  static Bits second_pair(const LineShape& shape) {
    return std::bit_width(shape.cells) - 1 - std::countr_zero(shape.cells - 1);
  }

  std::array<Run, 4> runs_{};
};

// A game in each lane, and a new one as soon as that ends. A step draws a column or a cell, and a
// lane that has drawn a full one waits for the next step: rejection sampling, which is exactly
// uniform and needs no branch.
template <class Lines>
class LinePlayouts {
 public:
  explicit LinePlayouts(const Rules& rules)
      : lines_(rules),
        board_(rules.geometry()),
        targets_(rules.pieces_fall() ? board_.width() : board_.cells()),
        bits_per_draw_(std::max(static_cast<int>(std::bit_width(targets_ - 1)), 1)),
        line_score_(rules.variant().is_misere ? -1 : 1),
        work_per_move_(rules.work_per_move()) {
    for (int row = 1; row < board_.height() && rules.pieces_fall(); ++row)
      first_target_ |= bit(board_.cell(0, row));
  }

  PLYBASE_INLINE PlayoutTally play(Position root, int games, std::mt19937_64& random) const {
    const Start start{each_lane(half_turned(board_, root.mover)),
                      each_lane(half_turned(board_, board_.empty_cells(root))),
                      each_lane(half_turned(board_, board_.all() & ~board_.blocked()))};
    // Each lane has its own share. Stopping all at a total would favour short games.
    const Lanes total = each_lane(static_cast<Bits>(games));
    // Two vectors by turns, since each step must wait for the one before it.
    Games some{start.own, start.empty, (total + Lanes{7, 6, 5, 4}) / 8};
    Games others{start.own, start.empty, (total + Lanes{3, 2, 1, 0}) / 8};
    Pacer pacer;
    while (any_lane(is_below(Lanes{}, some.left) | is_below(Lanes{}, others.left)) != 0) {
      pacer.add(work_per_move_);
      Lanes draws{random(), random(), random(), random()};
      for (int left = 64; left >= 2 * bits_per_draw_; left -= 2 * bits_per_draw_) {
        step(some, start, draws);
        step(others, start, draws);
      }
    }
    PlayoutTally tally;
    const Lanes lines = some.lines + others.lines;
    const Lanes lines_by_reply = some.lines_by_reply + others.lines_by_reply;
    for (int lane = 0; lane < 4; ++lane) {
      tally.add(line_score_, static_cast<std::int64_t>(lines[lane] - lines_by_reply[lane]));
      tally.add(-line_score_, static_cast<std::int64_t>(lines_by_reply[lane]));
    }
    return tally;
  }

 private:
  struct Start {
    Lanes own;
    Lanes empty;
    Lanes all;
  };
  struct Games {
    Lanes own;
    Lanes empty;
    // A lane that has had its share plays on, and counts nothing.
    Lanes left;
    Lanes is_reply;
    Lanes lines;
    Lanes lines_by_reply;
  };

  PLYBASE_INLINE void step(Games& games, const Start& start, Lanes& draws) const {
    auto& [own, empty, left, is_reply, lines, lines_by_reply] = games;
    const Lanes target = draws & low_bits(bits_per_draw_);
    draws >>= each_lane(static_cast<Bits>(bits_per_draw_));
    const Lanes room =
        empty & (is_below(target, each_lane(targets_)) & each_lane(first_target_) << target);
    const Lanes move = room & -room;
    const Lanes waits = is_zero(room);
    own |= move;
    empty ^= move;
    const Lanes has_no_line = is_zero(lines_.find(own));
    const Lanes counts = is_below(Lanes{}, left) & ~has_no_line;
    lines -= counts;
    lines_by_reply -= counts & is_reply;
    const Lanes goes_on = has_no_line & ~is_zero(empty);
    left += ~goes_on;
    own = start.own ^ ((own ^ start.own ^ ((start.all ^ empty) & ~waits)) & goes_on);
    empty |= start.empty & ~goes_on;
    is_reply = ~(is_reply ^ waits) & goes_on;
  }

  Lines lines_;
  const Geometry& board_;
  Bits targets_;
  Bits first_target_ = 1;
  int bits_per_draw_;
  // For the side that makes a line.
  int line_score_;
  std::uint64_t work_per_move_;
};

// A few games by turns, since each move must wait for the one before it. `Board` has the
// placements() and place() of Rules.
template <class Board>
class MovePlayouts {
 public:
  explicit MovePlayouts(const Rules& rules) : rules_(rules), board_(rules) {}

  PLYBASE_INLINE PlayoutTally play(Position root, int games, std::mt19937_64& random) const {
    constexpr int at_once = 8;
    PlayoutTally tally;
    std::array<Position, at_once> positions;
    std::array<Bits, at_once> placements{};
    for (int left = games; left > 0; left -= at_once) {
      positions.fill(root);
      int view = 1;
      for (Bits playing = low_bits(std::min(left, at_once)); playing != 0; view = -view) {
        for (const int game : Cells(playing)) placements[game] = board_.placements(positions[game]);
        for (const int game : Cells(playing)) {
          Position& position = positions[game];
          if (placements[game] != 0) {
            position = board_.place(position, any_of(placements[game], random()));
          } else if (rules_.has_passes() && board_.placements(position.passed()) != 0) {
            position = position.passed();
          } else {
            tally.add(view * rules_.final_score(position));
            playing ^= bit(game);
          }
        }
      }
    }
    return tally;
  }

 private:
  PLYBASE_INLINE int any_of(Bits cells, Bits draw) const {
    Bits index = (draw >> 8) * count(cells) >> 56;
    if (has_bit_gathering_) return std::countr_zero(scatter_bits(Bits{1} << index, cells));
    for (; index > 0; --index) cells &= cells - 1;
    return std::countr_zero(cells);
  }

  const Rules& rules_;
  Board board_;
  bool has_bit_gathering_ = has_fast_bit_gathering();
};

struct PlainMoves {
  explicit PlainMoves(const Rules& game) : rules(game) {}
  Bits placements(Position position) const { return rules.placements(position); }
  Position place(Position position, int cell) const { return rules.place(position, cell); }

  const Rules& rules;
};

struct OthelloMoves : OthelloBoard {
  explicit OthelloMoves(const Rules& rules) : OthelloBoard(rules.geometry()) {}
  PLYBASE_INLINE Bits placements(Position position) const {
    return OthelloBoard::placements(position.mover, position.opponent);
  }
};

template <class Player>
PLYBASE_FAST_TARGET PlayoutTally play_fast(const Player& player, Position root, int games,
                                           std::mt19937_64& random) {
  return player.play(root, games, random);
}

template <class Player>
PlayoutKernel kernel_of(const Rules& rules, bool is_fast) {
  return [player = Player(rules), is_fast](Position root, int games, std::mt19937_64& random) {
    return is_fast ? play_fast(player, root, games, random) : player.play(root, games, random);
  };
}

}  // namespace

PlayoutKernel make_playout_kernel(const Rules& rules, bool may_use_fast_target) {
  const bool is_fast = may_use_fast_target && has_fast_target();
  switch (rules.family()) {
    case Family::line_game:
      return ShortRuns::fits(rules) ? kernel_of<LinePlayouts<ShortRuns>>(rules, is_fast)
                                    : kernel_of<LinePlayouts<AnyLines>>(rules, is_fast);
    case Family::othello:
      if (is_fast) return kernel_of<MovePlayouts<OthelloMoves>>(rules, true);
      break;
    case Family::other:
      break;
  }
  return kernel_of<MovePlayouts<PlainMoves>>(rules, false);
}

}  // namespace plybase

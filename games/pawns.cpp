// Breakthrough and Hexapawn: a race of pawns to the far row.
#include <algorithm>
#include <cmath>

#include "games/families.h"

namespace plybase {
namespace {

// OpenSpiel numbers a move by its cell, its direction and whether it captures. The first player has
// the first three directions.
constexpr int directions = 6;

int rows_of_pawns(const GameSpec& spec, bool steps_aslant) {
  return steps_aslant && spec.height >= 6 ? 2 : 1;
}

GraphRules::Traits pawn_traits(const GameSpec& spec, bool steps_aslant) {
  const int rows = rows_of_pawns(spec, steps_aslant);
  Look look{.ground = Ground::chequers,
            .sides = {{{"Black", 'b', Piece::black_disc}, {"White", 'w', Piece::white_disc}}}};
  look.lay_out_grid(spec.width, spec.height);
  return {.name = spec.name,
          .title = fmt::format("{}, {}×{}", steps_aslant ? "Breakthrough" : "Hexapawn", spec.width,
                               spec.height),
          .description = fmt::format("On a board {} wide and {} high, each side's pawns fill {}. "
                                     "Black begins, from row 1. A pawn steps {} to a free cell, "
                                     "or captures aslant. Whoever reaches the far row wins, and a "
                                     "side that cannot move loses.",
                                     spec.width, spec.height, rows == 2 ? "two rows" : "one row",
                                     steps_aslant ? "ahead or aslant" : "ahead"),
          .family = steps_aslant ? "breakthrough" : "hexapawn",
          .look = std::move(look),
          .width = spec.width,
          .actions = spec.width * spec.height * directions * 2,
          .last_stage = 2 * rows * spec.width * (spec.height - 2) + 1,
          .moves_per_class = rows * spec.width * (steps_aslant ? 1.2 : 0.5)};
}

class Pawns final : public GraphRules {
 public:
  Pawns(const GameSpec& spec, bool steps_aslant)
      : GraphRules(pawn_traits(spec, steps_aslant)),
        width_(spec.width),
        cells_(spec.width * spec.height),
        pawns_(width_ * rows_of_pawns(spec, steps_aslant)),
        steps_aslant_(steps_aslant),
        mirror_(images([&](int cell) { return cell - cell % width_ * 2 + width_ - 1; })),
        half_turn_(images([&](int cell) { return cells_ - 1 - cell; })) {}

  State start_state() const override {
    return {{low_bits(pawns_), half_turn_.apply(low_bits(pawns_))}};
  }

  MoveList moves(const State& state) const override {
    const auto [own, others] = state.position;
    MoveList list;
    if ((others & far_row(other(state.to_move))) != 0) return list;
    for (const int from : Cells(own)) {
      for (int sideways = -1; sideways <= 1; ++sideways) {
        const int direction = (state.to_move == Side::first ? 1 : 4) + sideways;
        if (from % width_ + sideways < 0 || from % width_ + sideways == width_) continue;
        const int to = from + step_in(direction);
        if (has(others, to) ? sideways != 0 : !has(own, to) && (sideways == 0 || steps_aslant_))
          list.add(move_with((from * directions + direction) * 2 + (has(others, to) ? 1 : 0)));
      }
    }
    return list;
  }

  State play(const State& state, Move move) const override {
    const auto [from, to] = cells_of(move);
    return {{state.position.opponent & ~bit(to), state.position.mover ^ bit(from) ^ bit(to)},
            other(state.to_move)};
  }

  int final_score(const State& /*state*/) const override { return -1; }
  std::string why_no_move(const State& state) const override {
    if ((state.position.opponent & far_row(other(state.to_move))) == 0)
      return look().side(state.to_move).name + " cannot move.";
    return look().side(other(state.to_move)).name + " has reached the far row.";
  }
  int estimate(const State& state, const Weights& /*weights*/) const override {
    return count(state.position.mover) - count(state.position.opponent);
  }
  // How many rows the pawns on the board stand ahead of where as many began.
  int stage(const State& state) const override {
    int rows = 0;
    for (const Bits pawns :
         {state.pieces_of(Side::first), half_turn_.apply(state.pieces_of(Side::second))}) {
      for (const int cell : Cells(pawns)) rows += cell / width_;
      rows -= std::max(count(pawns) - width_, 0);
    }
    return rows;
  }

  // The board is turned so that the mover's pawns go down.
  Position class_of(const State& state) const override {
    const Position position =
        state.to_move == Side::first ? state.position : half_turn_.apply(state.position);
    return std::min(position, mirror_.apply(position));
  }

  // Of the ways to place so many pawns or fewer on what lies ahead of them, some share can arise.
  double classes_from(const State& state) const override {
    const int own = count(state.position.mover);
    const int others = count(state.position.opponent);
    double placings = 0;
    for (int some = 0; some <= own; ++some) {
      for (int more = 0; more <= others; ++more)
        placings += choices(cells_ - width_, some) * choices(cells_ - width_ / 2 - some, more);
    }
    return placings * std::pow(steps_aslant_ ? 0.8 : 0.58, own + others);
  }

  State state_with(const Contents& contents, Side to_move) const override {
    const State state = state_of_cells(contents, to_move);
    for (const Side side : {Side::first, Side::second}) {
      const std::string& who = look().side(side).name;
      const Bits pawns = state.pieces_of(side);
      if (count(pawns) > pawns_)
        throw InputError("{} has {} pawns, but began with {}", who, count(pawns), pawns_);
      const bool has_won = (pawns & far_row(side)) != 0 || state.pieces_of(other(side)) == 0;
      if (pawns == 0 && has_won) throw InputError("the board has no pawn");
      if (count(state.pieces_of(Side::first) & far_row(Side::first)) +
              count(state.pieces_of(Side::second) & far_row(Side::second)) >
          1)
        throw InputError("play went on after a win");
      if (has_won) require_turn(to_move, other(side), who + " has just won");
    }
    return state;
  }

  std::string stage_words() const override { return "rows that the pawns have come"; }
  std::string move_name(Move move) const override {
    const auto [from, to] = cells_of(move);
    return look().cells[from].name + "-" + look().cells[to].name;
  }
  MoveLook look_of(const State& /*state*/, Move move) const override {
    const auto [from, to] = cells_of(move);
    return {look().cells[to].centre(), look().cells[from].centre()};
  }

 private:
  template <class Image>
  std::vector<int> images(Image image) const {
    std::vector<int> all(cells_);
    for (int cell = 0; cell < cells_; ++cell) all[cell] = image(cell);
    return all;
  }
  Bits far_row(Side side) const {
    return low_bits(width_) << (side == Side::first ? cells_ - width_ : 0);
  }
  int step_in(int direction) const {
    return (direction < 3 ? width_ : -width_) + direction % 3 - 1;
  }
  std::pair<int, int> cells_of(Move move) const {
    const int from = action_of(move) / 2 / directions;
    return {from, from + step_in(action_of(move) / 2 % directions)};
  }

  int width_;
  int cells_;
  int pawns_;
  bool steps_aslant_;
  Symmetry mirror_;
  Symmetry half_turn_;
};

std::unique_ptr<Game> make_pawns(const GameSpec& spec, bool steps_aslant) {
  if (spec.height < 2)
    throw InputError("{} needs a height of 2 or more, for a row of pawns each", spec.name);
  return std::make_unique<Pawns>(spec, steps_aslant);
}

}  // namespace

std::unique_ptr<Game> make_breakthrough(const GameSpec& spec) {
  return make_pawns(spec, true);
}

std::unique_ptr<Game> make_hexapawn(const GameSpec& spec) {
  return make_pawns(spec, false);
}

}  // namespace plybase

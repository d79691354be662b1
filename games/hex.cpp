// Hex: each side tries to join its two edges of the board.
#include <algorithm>
#include <cmath>

#include "games/families.h"
#include "games/hex_board.h"

namespace plybase {
namespace {

Look hex_look(int width, int height) {
  const double row_pitch = std::sqrt(3) / 2;
  Look look{.ground = Ground::hexagons,
            .sides = {{{"Black", 'x', Piece::black_disc}, {"White", 'o', Piece::white_disc}}}};
  look.lay_out_grid(width, height);
  look.size = {width + (height - 1) / 2.0, 1 + (height - 1) * row_pitch};
  for (CellLook& cell : look.cells) {
    cell.x += cell.y / 2;
    cell.y *= row_pitch;
  }
  for (LabelLook& label : look.labels) {
    const double row = label.at.y - 0.5;
    if (label.place == LabelLook::Place::left) label.at = {row / 2, 0.5 + row * row_pitch};
  }
  // A hexagon's corners, clockwise from its top.
  const auto outline = [&](int cell, int first_corner, Side side) {
    const auto corner = [&, centre = look.cells[cell].centre()](int number) {
      return Spot{centre.x + std::sin(number * M_PI / 3) / std::sqrt(3),
                  centre.y - std::cos(number * M_PI / 3) / std::sqrt(3)};
    };
    for (const int from : {first_corner, first_corner + 1})
      look.strokes.push_back({corner(from), corner(from + 1), side});
  };
  for (int row = 0; row < height; ++row) {
    outline(row * width, 3, Side::second);
    outline(row * width + width - 1, 0, Side::second);
  }
  for (int column = 0; column < width; ++column) {
    outline(column, 5, Side::first);
    outline((height - 1) * width + column, 2, Side::first);
  }
  return look;
}

class Hex final : public GraphRules {
 public:
  explicit Hex(const GameSpec& spec)
      : GraphRules(
            {.name = spec.name,
             .title = fmt::format("Hex, {}×{}", spec.width, spec.height),
             .description = fmt::format("On a rhombus of hexagons {} wide and {} high, two players "
                                        "take turns to put a stone on a free cell. "
                                        "Black begins, and wins by joining the top and the bottom "
                                        "with a chain of stones. White wins by joining "
                                        "the left and the right. There is no swap.",
                                        spec.width, spec.height),
             .family = "hex",
             .look = hex_look(spec.width, spec.height),
             .width = spec.width,
             .actions = spec.width * spec.height,
             .last_stage = spec.width * spec.height,
             .moves_per_class = spec.width * spec.height / 3.0}),
        board_(spec.width, spec.height) {}

  State start_state() const override { return {}; }

  MoveList moves(const State& state) const override {
    MoveList list;
    if (board_.connects(other(state.to_move), state.position.opponent)) return list;
    for (const int cell : Cells(board_.all() & ~state.position.occupied()))
      list.add(move_with(cell));
    return list;
  }

  State play(const State& state, Move move) const override {
    return {{state.position.opponent, state.position.mover | bit(action_of(move))},
            other(state.to_move)};
  }

  int final_score(const State& /*state*/) const override { return -1; }
  std::string why_no_move(const State& state) const override {
    return look().side(other(state.to_move)).name + " has joined its two edges.";
  }
  int stage(const State& state) const override { return state.position.pieces(); }

  Position class_of(const State& state) const override {
    const auto [mover, opponent] = state.position;
    return std::min(state.position, Position{board_.turned(mover), board_.turned(opponent)});
  }
  State state_of_class(Position position) const override {
    return {position, position.pieces() % 2 == 0 ? Side::first : Side::second};
  }

  double classes_from(const State& state) const override {
    const int empties = board_.cells() - stage(state);
    double positions = 0;
    for (int stones = 0; stones <= empties; ++stones)
      positions += choices(empties, stones) * choices(stones, stones / 2);
    return positions / 2;
  }

  State state_with(const Contents& contents, Side to_move) const override {
    const State state = state_of_cells(contents, to_move);
    const int black = count(state.pieces_of(Side::first));
    const int white = count(state.pieces_of(Side::second));
    const std::string counts = fmt::format("Black has {} stones and White {}", black, white);
    if (black != white && black != white + 1) throw InputError("{}, but they take turns", counts);
    require_turn(to_move, black == white ? Side::first : Side::second, counts);
    const Bits last = state.position.opponent;
    bool can_have_ended = !board_.connects(other(to_move), last);
    for (const int cell : Cells(last))
      can_have_ended = can_have_ended || !board_.connects(other(to_move), last ^ bit(cell));
    if (board_.connects(to_move, state.position.mover) || !can_have_ended)
      throw InputError("play went on after a win");
    return state;
  }

  std::string move_name(Move move) const override { return look().cells[action_of(move)].name; }
  MoveLook look_of(const State& /*state*/, Move move) const override {
    return {look().cells[action_of(move)].centre()};
  }

 private:
  HexBoard board_;
};

}  // namespace

std::unique_ptr<Game> make_hex(const GameSpec& spec) {
  return std::make_unique<Hex>(spec);
}

}  // namespace plybase

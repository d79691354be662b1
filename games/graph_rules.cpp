#include "games/graph_rules.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "games/board_diagram.h"

namespace plybase {

void GraphRules::list_children(Position position, std::vector<Child>& children) const {
  const State state = state_of_class(position);
  for (const Move move : moves(state)) {
    const State next = play(state, move);
    children.push_back({class_of(next), next.to_move != state.to_move});
  }
}

State GraphRules::checked_state(const Contents& contents, std::optional<Side> to_move) const {
  if (contents.size() != look().cells.size()) {
    throw InputError("the board has {} numbers where {} needs {}, as in {}", contents.size(),
                     name(), look().cells.size(), board_of(start_state()));
  }
  for (std::size_t cell = 0; cell < contents.size(); ++cell) {
    if (contents[cell] > traits_.most_in_cell) {
      throw InputError("{} has {}, where the most is {}", look().cells[cell].name, contents[cell],
                       traits_.most_in_cell);
    }
  }
  if (to_move) return state_with(contents, *to_move);
  std::vector<State> fitting;
  for (const Side side : {Side::first, Side::second}) {
    try {
      fitting.push_back(state_with(contents, side));
    } catch (const WrongTurn&) {
      if (side == Side::second && fitting.empty()) throw;
    }
  }
  if (fitting.size() == 1 || fitting[0] == start_state() || traits_.is_impartial ||
      status(fitting[0]) == Status::over)
    return fitting[0];
  throw AmbiguousInput("the board leaves open who is to move; give the side, 1 or 2");
}

State GraphRules::possible_state_of(Position position) const {
  const State state = state_of_class(position);
  try {
    return state_with(contents_of(state), state.to_move);
  } catch (const InputError&) {
    return {state.position, other(state.to_move)};
  }
}

// Moves that lead to the same class are alike, so they pair off in their order.
Move GraphRules::same_move(const State& from, Move move, const State& to) const {
  const auto like_it = [&, after = play(from, move)](const State& state) {
    std::vector<Move> alike;
    for (const Move one : moves(state)) {
      const State next = play(state, one);
      if (class_of(next) == class_of(after) &&
          (next.to_move == state.to_move) == (after.to_move == from.to_move))
        alike.push_back(one);
    }
    return alike;
  };
  const std::vector<Move> own = like_it(from);
  return like_it(to).at(std::ranges::find(own, move) - own.begin());
}

std::string GraphRules::board_of(const State& state) const {
  return fmt::format("{}", fmt::join(contents_of(state), traits_.separator));
}

std::string GraphRules::text_of(const State& state) const {
  return board_diagram(*this, state);
}

State GraphRules::state_of_cells(const Contents& contents, Side to_move) {
  Position pieces;
  for (int cell = 0; cell < std::ssize(contents); ++cell) {
    if (contents[cell] != 0)
      (contents[cell] % 2 == 1 ? pieces.mover : pieces.opponent) |= bit(cell);
  }
  return State::of(pieces.mover, pieces.opponent, to_move);
}

void GraphRules::require_turn(Side to_move, Side expected, std::string_view why) {
  if (to_move != expected)
    throw WrongTurn("{}, so it is player {}'s turn, not player {}'s", why, number(expected),
                    number(to_move));
}

double choices(int among, int picked) {
  double ways = picked < 0 ? 0 : 1;
  for (int i = 0; i < picked; ++i) ways *= static_cast<double>(among - i) / (i + 1);
  return ways;
}

}  // namespace plybase

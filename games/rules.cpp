#include "games/rules.h"

#include <algorithm>
#include <utility>

namespace plybase {

Rules::Rules(Traits traits, Geometry geometry)
    : traits_(std::move(traits)), geometry_(std::move(geometry)) {
  traits_.look.lay_out_grid(geometry_.width(), geometry_.height(), geometry_.blocked());
}

void Rules::state_first_mark(char32_t mark) {
  stated_first_mark_ = mark;
  std::array<SideLook, 2>& sides = traits_.look.sides;
  if (mark == U'x' && sides[1].mark == 'x') std::swap(sides[0], sides[1]);
}

Status Rules::status(Position position) const {
  if (placements(position) != 0) return Status::playing;
  return must_pass_without_placement(position) ? Status::pass : Status::over;
}

MoveList Rules::moves(Position position) const {
  MoveList list;
  for (const int cell : Cells(placements(position))) list.add(cell);
  if (list.empty() && must_pass_without_placement(position)) list.add(pass_move);
  return list;
}

Bits Rules::completed_lines(Position position) const {
  Bits cells = 0;
  for (const Bits line : lines()) cells |= (position.opponent & line) == line ? line : 0;
  return cells;
}

int Rules::actions() const {
  return pieces_fall() ? geometry_.width() : geometry_.cells() + (has_passes() ? 1 : 0);
}

int Rules::action_of(Move move) const {
  if (move == pass_move) return geometry_.cells();
  return pieces_fall() ? geometry_.column(move) : move;
}

Move Rules::same_move(const State& from, Move move, const State& to) const {
  const Move in_class = geometry_.canonical(from.position).symmetry->image(move);
  return geometry_.canonical(to.position).symmetry->preimage(in_class);
}

std::string Rules::board_of(const State& state) const {
  std::string digits(geometry_.cells(), '0');
  for (const int cell : Cells(state.pieces_of(Side::first))) digits[cell] = '1';
  for (const int cell : Cells(state.pieces_of(Side::second))) digits[cell] = '2';
  return digits;
}

std::string Rules::move_name(Move move) const {
  return move == pass_move ? "pass" : cell_name(geometry_.column(move), geometry_.row(move));
}

State Rules::in_turn(Position position) const {
  const int placed = position.pieces() - start().pieces();
  return {position, placed % 2 == 0 ? Side::first : Side::second};
}

}  // namespace plybase

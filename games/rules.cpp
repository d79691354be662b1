#include "games/rules.h"

#include <algorithm>
#include <utility>

namespace plybase {

bool MoveList::contains(Move move) const {
  return std::find(begin(), end(), move) != end();
}

Rules::Rules(Traits traits, Geometry geometry)
    : traits_(std::move(traits)), geometry_(std::move(geometry)) {}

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

std::optional<Move> Rules::move_of(Position position, int action) const {
  for (const Move move : moves(position)) {
    if (action_of(move) == action) return move;
  }
  return std::nullopt;
}

State Rules::in_turn(Position position) const {
  const int placed = position.pieces() - start().pieces();
  return {position, placed % 2 == 0 ? Side::first : Side::second};
}

}  // namespace plybase

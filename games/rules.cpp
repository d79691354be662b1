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

State Rules::in_turn(Position position) const {
  const int placed = position.pieces() - start().pieces();
  return {position, placed % 2 == 0 ? Side::first : Side::second};
}

}  // namespace plybase

// Which positions of a stored class can arise. A file holds a class if any of them can, and in
// Othello most cannot: half the images of its start are not its start, and passes shift the turn.
#pragma once

#include <array>

#include "analysis/route_guide.h"
#include "analysis/unmoves.h"
#include "base/large_array.h"
#include "base/request_clock.h"
#include "lookup/cell_oracle.h"

namespace plybase {

// It takes moves back through every stored class that leads to the position, so it is exact.
class Reachability {
 public:
  // For a game that has a table.
  explicit Reachability(CellOracle& oracle);

  // If not, every image of a stored class arises, with the side that its pieces tell.
  static bool is_needed_for(const Rules& rules);

  bool can_arise(const State& state);
  // From the start to a position that can arise, passes included.
  std::vector<Move> moves_to(State state);

 private:
  static constexpr int most_symmetries = 8;
  // The images of a position that arise: a bit for each symmetry, in the low byte with the first
  // player to move, and in the high byte with the second.
  using Forms = std::uint16_t;
  struct Known {
    Position canonical;
    Forms forms;
  };
  struct Parent {
    Position position;
    Move move;
  };

  std::vector<Parent> parents_of(Position position);
  Forms forms_of(Position position);
  Forms forms_of_class(Position canonical);

  CellOracle& oracle_;
  const Rules& rules_;
  RouteGuide guide_;
  Unmoves unmoves_;
  Pacer pacer_;
  // [a][b] is the symmetry b followed by a.
  std::array<std::array<int, most_symmetries>, most_symmetries> composed_{};
  // It forgets what collides, which only costs time.
  LargeArray<Known> known_;
  MemoryClaim claim_{MemoryUse::table};
};

}  // namespace plybase

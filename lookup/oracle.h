// The values of any valid position of one game: from the file if they are there, or else solved on
// the spot.
#pragma once

#include <memory>

#include "search/plain_solver.h"
#include "search/tuned_search.h"
#include "schema/class_store.h"

namespace plybase {

// Random-play values need every game below a position, and score and distance only a search.
constexpr int max_empties_for_random = max_horizon;
constexpr int max_empties_for_minimax = 20;

class Oracle {
 public:
  // `store` is null for a game that no file holds.
  Oracle(Game rules, std::unique_ptr<ClassStore> store);

  const Rules& rules() const { return *rules_; }
  ClassStore* store() const { return store_.get(); }

  bool is_stored(Position position);
  bool can_solve(Position position);
  // Throws LimitError unless can_solve(). The random-play values are missing if the game was built
  // without them, or the position is not stored and has too many empty cells.
  Values values(Position position, Detail detail = Detail::all);
  // Throws InputError, with the remedy, where values() has none.
  RandomPlay random_values(Position position);

 private:
  std::optional<Values> find(Position canonical, Detail detail);

  Game rules_;
  std::unique_ptr<ClassStore> store_;
  PlainSolver plain_;
  TunedSearch tuned_;
};

}  // namespace plybase

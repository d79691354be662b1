// The values of any valid position of one game: from the file if they are there, or else solved on
// the spot.
#pragma once

#include <memory>

#include "base/progress.h"
#include "base/request_clock.h"
#include "schema/class_store.h"
#include "search/exact/exact_solver.h"
#include "search/random/enumerator.h"
#include "search/random/playouts.h"

namespace plybase {

// Random-play values need every game below a position, and score and distance only a search.
constexpr int max_empties_for_random = max_horizon;

// What the user wants of solving on the spot. No value depends on it.
struct Effort {
  // Asked for by name. Then random-play values are solved for beyond the usual number of empty
  // cells.
  std::optional<Detail> values;
  SolverResources resources;
};

class Oracle {
 public:
  // It is asked at each use, since the file may have changed. It gives null if no file has the
  // game.
  using StoreSource = std::function<ClassStore*()>;

  Oracle(SharedRules rules, StoreSource store);

  const Rules& rules() const { return *rules_; }
  // What a file says that it holds of the game, or null.
  const GameInfo* stored_game() const {
    const ClassStore* store = store_();
    return store != nullptr ? &store->game() : nullptr;
  }
  // Whether the file has the game, whole or up to a horizon that lookups solve past at once.
  bool has_table() const { return is_table(stored_game()); }
  // Whether every position has its values at once: from a table, or since the game is small.
  bool has_all_positions() const { return has_table() || is_small(); }
  // Whether stored_values() is far quicker than asking about each position.
  bool gains_by_sweeping() const { return has_table() && stored_game()->layout == Layout::packed; }
  void set_effort(const Effort& effort);
  // Frees what it has cached of the file, for a caller that will not come back to it.
  void forget();

  // The stored class with that number, which must be below their count.
  Position class_at(std::uint64_t number) { return store_()->position_at(number); }
  bool has_class(Position canonical) { return find(canonical, Detail::score).has_value(); }
  // Whether the file would have it, if a game could reach it.
  bool is_within_file(Position position) const;
  bool is_stored(Position position);
  // Whether the position's values take no long search, nor those of its moves.
  bool is_quick(Position position);
  // Whether a moment's search shows that there is no chance within the time allowed.
  bool is_hopeless(Position position);
  // Whether values() looks for random-play values here.
  bool seeks_random_values(Position position);
  // At least what `detail` asks for, but the random-play values are missing if the game was built
  // without them, or the position is not stored and has too many empty cells. Throws OutOfTime.
  Values values(Position position, Detail detail = Detail::all);
  // The same after the move, for the side that makes it. Limits and refusals are the position's.
  Values values_of_move(Position position, Move move, Detail detail);
  // What values() gives, for those of the positions that need only the file. It reads each block
  // once.
  std::vector<std::optional<Values>> stored_values(std::span<const Position> positions,
                                                   Detail detail);
  // Whether a move is worth `best`, which no move of the position beats. It takes far less than
  // values().
  bool is_worth(Position position, Move move, const Values& best);
  // See ExactSolver.
  bool may_end_within(Position position, int score, int distance);

  // Nothing where they are neither stored nor quick to solve.
  std::optional<RandomPlay> exact_random_play(Position position);
  // Throws OutOfTime as soon as it is plain that they take too long.
  std::vector<RandomEstimate> estimates(std::span<const Position> positions, Playouts playouts);
  // The first where there are such, and else the second.
  std::vector<RandomEstimate> random_play(std::span<const Position> positions, Playouts playouts);

 private:
  struct Question {
    // A search takes it as it was given, since its table holds the relatives in that orientation.
    Position position;
    Position canonical;
    int empties;
    Detail detail;
    bool wants_random;
  };

  // The sources, in the order in which they are asked. Each answers, or leaves it to the next, and
  // the solver takes what is left.
  std::optional<Values> solved_sooner_than_unpacked(const Question& question);
  std::optional<Values> stored(const Question& question);
  std::optional<Values> enumerated(const Question& question);
  Values enumerate(Position position);

  static bool is_table(const GameInfo* game) { return game != nullptr && !game->is_book(); }
  bool is_small() const;
  int most_empties_enumerated() const {
    return effort_.values == Detail::all || is_small() ? max_cells : max_empties_for_random;
  }
  bool has_random_values() const {
    const GameInfo* game = stored_game();
    return !is_table(game) || game->has_random_values || effort_.values == Detail::all;
  }
  std::optional<Values> find(Position canonical, Detail detail);
  ExactSolver& solver();
  Values values_for(Position asked, Position position, Detail detail);
  // For a Watch on the solver's work for this position. It throws OutOfTime.
  std::function<void()> refusing_if_hopeless(Position position) const;

  SharedRules rules_;
  StoreSource store_;
  double most_positions_;
  std::unique_ptr<Enumerator> enumerator_;
  std::unique_ptr<ExactSolver> solver_;
  Effort effort_;
};

}  // namespace plybase

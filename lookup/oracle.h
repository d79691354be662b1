// The values of any valid position of one game.
#pragma once

#include <span>

#include "games/values.h"
#include "search/exact/exact_solver.h"
#include "search/random/playouts.h"

namespace plybase {

class CellOracle;
struct GraphInfo;

// What the user wants of solving on the spot. No value depends on it.
struct Effort {
  // Asked for by name. Then random-play values are solved for beyond the usual number of empty
  // cells.
  std::optional<Detail> values;
  SolverResources resources;
};

// Its own answers are those of a game that is stored whole.
class Oracle {
 public:
  Oracle() = default;
  Oracle(const Oracle&) = delete;
  Oracle& operator=(const Oracle&) = delete;
  virtual ~Oracle() = default;

  virtual const Game& rules() const = 0;
  // Null unless the game has cells. It is for what works on such a game's classes and layers.
  virtual CellOracle* of_cells() { return nullptr; }
  // Null unless a file has the game as a graph.
  virtual const GraphInfo* stored_graph() const { return nullptr; }
  virtual void set_effort(const Effort& effort) { effort_ = effort; }

  // Whether a file has any of the game.
  virtual bool has_file() const { return true; }
  // Whether the file has the game, whole or up to a horizon that lookups solve past at once.
  virtual bool has_table() const { return true; }
  // Whether every position has its values at once: from a table, or since the game is small.
  virtual bool has_all_positions() const { return true; }
  // Whether the file would have it, if a game could reach it.
  virtual bool is_within_file(const State& /*state*/) const { return true; }
  virtual bool is_stored(const State& /*state*/) { return true; }
  // Whether the position's values take no long search, nor those of its moves.
  virtual bool is_quick(const State& /*state*/) { return true; }
  // Whether a moment's search shows that there is no chance within the time allowed.
  virtual bool is_hopeless(const State& /*state*/) { return false; }
  // Whether values() looks for random-play values here.
  virtual bool seeks_random_values(const State& /*state*/) { return true; }

  // How many classes the table has, and one state of each. Not for a game with GraphRules.
  virtual std::uint64_t stored_classes() const { return 0; }
  virtual State class_at(std::uint64_t /*number*/) {
    throw_internal_error("a class has no number");
  }
  // The moves from the start, if the file has them.
  virtual std::optional<std::vector<Move>> stored_route(const State& /*state*/) {
    return std::nullopt;
  }

  // At least what `detail` asks for, but the random-play values are missing if the game was built
  // without them, or the position is not stored and has too many empty cells. Early in Hex and
  // Kalah
  // the distance is missing too. Throws OutOfTime.
  virtual Values values(const State& state, Detail detail) = 0;
  // The same after the move, for the side that makes it. Limits and refusals are the position's.
  virtual Values values_of_move(const State& state, Move move, Detail detail);
  // Whether a move is worth `best`, which no move of the position beats. It may take far less than
  // values().
  virtual bool is_worth(const State& state, Move move, const Values& best);
  // See ExactSolver.
  virtual bool may_end_within(const State& /*state*/, int /*score*/, int /*distance*/) {
    return true;
  }

  // Nothing where they are neither stored nor quick to solve.
  virtual std::optional<RandomPlay> exact_random_play(const State& state) {
    return values(state, Detail::all).random;
  }
  // Throws OutOfTime as soon as it is plain that they take too long.
  std::vector<RandomEstimate> estimates(std::span<const State> states, Playouts playouts);
  // The first where there are such, and else the second.
  std::vector<RandomEstimate> random_play(std::span<const State> states, Playouts playouts);

 protected:
  const Effort& effort() const { return effort_; }

 private:
  Effort effort_;
};

}  // namespace plybase

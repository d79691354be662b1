// The oracle of a game whose rules Plybase has, but which is more than placements. Values come from
// the file, or from a walk of all that the position leads to, or where that is too much from a
// solver.
#pragma once

#include <deque>
#include <unordered_map>

#include "games/position_graph.h"
#include "lookup/oracle.h"
#include "schema/graph_blocks.h"
#include "search/graph/solved_classes.h"
#include "search/scores/score_solver.h"

namespace plybase {

class GraphRulesOracle final : public Oracle {
 public:
  // It is asked at each use, since the file may have changed. It gives null if no file has the
  // game.
  using StoreSource = std::function<GraphBlocks*()>;

  GraphRulesOracle(SharedGraphRules rules, StoreSource store);

  const GraphRules& rules() const override { return *rules_; }
  const GraphInfo* stored_graph() const override {
    return has_file() ? &store_()->graph() : nullptr;
  }
  bool has_file() const override { return store_() != nullptr; }
  bool has_table() const override { return has_file() && !store_()->graph().book; }
  bool has_all_positions() const override { return has_table() || is_small_; }
  bool is_within_file(const State& /*state*/) const override { return false; }
  bool is_stored(const State& state) override { return stored(state).has_value(); }
  bool is_quick(const State& state) override { return has_table() || is_walked(state); }
  bool is_hopeless(const State& state) override;
  std::optional<std::vector<Move>> stored_route(const State& state) override;

  Values values(const State& state, Detail detail) override {
    return values_for(state, state, detail);
  }
  Values values_of_move(const State& state, Move move, Detail detail) override;
  bool is_worth(const State& state, Move move, const Values& best) override;
  std::optional<RandomPlay> exact_random_play(const State& state) override;

  // For a walk through a whole table.
  void for_each_class(const std::function<void(const State&)>& visit);

 private:
  struct Walked {
    std::optional<SolvedClasses> classes;
    MemoryClaim claim;
  };
  struct Routes {
    PositionGraph graph;
    std::vector<Node> parents;
    std::unordered_map<State, Node, PositionHash> nodes;
  };

  // Whether it gets all six values unasked.
  bool is_walked(const State& state) const;
  // Whether the solver answers for the position and its moves.
  bool needs_solver(const State& state, Detail detail) const;
  Values values_for(const State& asked, const State& state, Detail detail);
  std::optional<Values> stored(const State& state);
  Values walked(const State& asked, const State& state);
  template <class Question>
  auto ask_solver(const State& state, Question question);

  SharedGraphRules rules_;
  StoreSource store_;
  bool is_small_;
  // The latest first.
  std::deque<Walked> walks_;
  std::unique_ptr<ScoreSolver> solver_;
  std::optional<Routes> routes_;
  MemoryClaim routes_claim_;
};

}  // namespace plybase

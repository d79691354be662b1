// A game that a file holds as a graph, and its oracle. They need none of its user's code.
#pragma once

#include "lookup/oracle.h"
#include "schema/graph_store.h"

namespace plybase {

// Unlike rules, it reads a file, and so belongs to the reader that gave it. Only its name and
// identity may be asked for after that reader has gone; Request::adopt() gets it anew.
class StoredGraph final : public Game {
 public:
  // It is asked at each use, since the file may have changed. It throws if the game has left it.
  using StoreSource = std::function<GraphStore&()>;

  StoredGraph(GraphInfo graph, StoreSource store);

  const std::string& name() const override { return graph_.name; }
  const std::string& identity() const override { return identity_; }
  std::string description() const override { return graph_.description; }
  const Look& look() const override;
  int max_score() const override { return graph_.max_score; }
  bool has_cycles() const override { return graph_.has_cycles; }

  State start_state() const override { return state_at(graph_.start); }
  MoveList moves(const State& state) const override;
  Status status(const State& state) const override {
    return row_of(state).moves.empty() ? Status::over : Status::playing;
  }
  State play(const State& state, Move move) const override;
  int final_score(const State& state) const override { return row_of(state).values.score; }
  int stage(const State& state) const override { return row_of(state).stage; }
  int last_stage() const override { return graph_.last_stage; }

  std::string board_of(const State& state) const override { return row_of(state).board; }
  std::optional<State> state_named(std::string_view board) const override;
  std::string text_of(const State& state) const override;
  std::string move_name(Move move) const override {
    return store_().move_name(move - first_named_move);
  }
  int actions() const override;
  int action_of(Move move) const override;

  const GraphInfo& graph() const { return graph_; }
  State state_at(Node id) const { return {{id, 0}, store_().position(id).to_move}; }
  // It lasts until the next call.
  const GraphPosition& row_of(const State& state) const {
    return store_().position(static_cast<Node>(state.position.mover));
  }

 private:
  GraphInfo graph_;
  std::string identity_;
  StoreSource store_;
};

class GraphOracle final : public Oracle {
 public:
  explicit GraphOracle(std::shared_ptr<const StoredGraph> game) : game_(std::move(game)) {}

  const Game& rules() const override { return *game_; }
  SharedGame game() const { return game_; }
  const GraphInfo* stored_graph() const override { return &game_->graph(); }
  std::uint64_t stored_classes() const override { return game_->graph().positions; }
  State class_at(std::uint64_t number) override {
    return game_->state_at(static_cast<Node>(number));
  }
  std::optional<std::vector<Move>> stored_route(const State& state) override;
  Values values(const State& state, Detail detail) override {
    return detail == Detail::none ? Values::unknown() : game_->row_of(state).values;
  }

 private:
  std::shared_ptr<const StoredGraph> game_;
};

}  // namespace plybase

#include "lookup/stored_graph.h"

#include <algorithm>

#include "base/text.h"

namespace plybase {

StoredGraph::StoredGraph(GraphInfo graph, StoreSource store)
    : graph_(std::move(graph)), identity_(graph_.identity()), store_(std::move(store)) {}

const Look& StoredGraph::look() const {
  static const Look plain{.sides = {{{"Player 1", 0, Piece::ring}, {"Player 2", 0, Piece::cross}}}};
  return plain;
}

MoveList StoredGraph::moves(const State& state) const {
  MoveList list;
  for (const auto& [name, child] : row_of(state).moves)
    list.add(first_named_move + static_cast<Move>(name));
  return list;
}

State StoredGraph::play(const State& state, Move move) const {
  const std::vector<GraphPosition::Link>& links = row_of(state).moves;
  const auto link = std::ranges::find(links, move - first_named_move, &GraphPosition::Link::name);
  ensure(link != links.end(), "a move was played that is not legal");
  return state_at(link->child);
}

std::optional<State> StoredGraph::state_named(std::string_view board) const {
  const GraphPosition* found = store_().position_named(board);
  return found == nullptr ? std::nullopt : std::optional(State{{found->id, 0}, found->to_move});
}

std::string StoredGraph::text_of(const State& state) const {
  const GraphPosition& row = row_of(state);
  return row.text.value_or(row.board);
}

int StoredGraph::actions() const {
  return graph_.highest_number ? *graph_.highest_number + 1 : static_cast<int>(graph_.move_names);
}

int StoredGraph::action_of(Move move) const {
  return graph_.highest_number ? parse_integer(move_name(move)).value_or(0)
                               : move - first_named_move;
}

std::optional<std::vector<Move>> GraphOracle::stored_route(const State& state) {
  std::vector<Move> moves;
  State at = state;
  for (int stage = game_->stage(state); stage > 0; --stage) {
    const State parent = game_->state_at(game_->row_of(at).parent);
    const MoveList legal = game_->moves(parent);
    const Move* move =
        std::ranges::find_if(legal, [&](Move one) { return game_->play(parent, one) == at; });
    if (move == legal.end()) return std::nullopt;
    moves.push_back(*move);
    at = parent;
  }
  std::ranges::reverse(moves);
  return moves;
}

}  // namespace plybase

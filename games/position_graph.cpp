#include "games/position_graph.h"

#include <algorithm>
#include <unordered_map>

#include "base/request_clock.h"

namespace plybase {

PositionGraph::PositionGraph(const Game& game, std::size_t max_positions, int last_stage,
                             std::optional<State> root) {
  std::unordered_map<State, Node, PositionHash> known;
  // A position that must pass brings the one after the pass into its layer, right behind it or,
  // if that one was met before, at an earlier index.
  std::unordered_map<Node, Node> after_pass;
  const auto add = [&](const State& state) {
    const auto [entry, is_new] = known.try_emplace(state, states_.size());
    if (is_new) states_.push_back(state);
    return std::pair(entry->second, is_new);
  };
  const auto reach = [&](const State& state) {
    const auto [node, is_new] = add(state);
    if (is_new && game.has_passes() && game.status(state) == Status::pass)
      after_pass[node] = add(game.play(state, pass_move)).first;
    return node;
  };

  reach(root.value_or(game.start_state()));
  Pacer pacer;
  for (std::size_t node = 0, layer_end = 0; node < states_.size(); ++node) {
    // Where each move fills a cell, none leads to an earlier layer.
    if (node == layer_end && game.cell_rules() != nullptr) {
      layer_end = states_.size();
      known.clear();
    }
    if (states_.size() > max_positions) throw TooLarge();
    pacer.add(game.work_per_move());
    const State state = states_[node];
    const MoveList legal = game.moves(state);
    for (const Move move : legal) {
      if (move != pass_move && game.stage(state) == last_stage) break;
      moves_.push_back(move);
      children.push_back(move == pass_move ? after_pass.at(node) : reach(game.play(state, move)));
    }
    add_position(state.to_move, legal.empty() ? game.final_score_for(Side::first, state) : 0);
  }
}

PositionGraph PositionGraph::within_memory(const Game& game, int last_stage,
                                           std::uint64_t bytes_per_position, MemoryClaim& claim,
                                           std::string_view what, const Remedy& remedy,
                                           std::optional<State> root) {
  const std::uint64_t most =
      std::min<std::uint64_t>(memory_for(MemoryUse::fixed) / bytes_per_position, UINT32_MAX);
  try {
    PositionGraph graph(game, most, last_stage, root);
    claim.require(graph.size() * bytes_per_position, what, remedy);
    return graph;
  } catch (const TooLarge&) {
    claim.require((most + 1) * bytes_per_position, what, remedy);
    throw;
  }
}

std::vector<Node> PositionGraph::first_parents() const {
  std::vector<Node> parents(size());
  for (Node node = size(); node-- > 0;) {
    for (const Node child : children_of(node)) parents[child] = child == 0 ? 0 : node;
  }
  return parents;
}

std::vector<Move> PositionGraph::way_to(Node node, const std::vector<Node>& parents) const {
  std::vector<Move> way;
  for (; node != 0; node = parents[node]) {
    const std::span<const Node> siblings = children_of(parents[node]);
    way.push_back(moves(parents[node])[std::ranges::find(siblings, node) - siblings.begin()]);
  }
  std::ranges::reverse(way);
  return way;
}

}  // namespace plybase

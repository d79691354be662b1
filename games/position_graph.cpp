#include "games/position_graph.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "base/request_clock.h"

namespace plybase {

PositionGraph::PositionGraph(const Rules& rules, std::size_t max_positions, int last_pieces) {
  std::unordered_map<State, std::uint32_t, PositionHash> newest_layer;
  // A position that must pass brings the one after the pass into its layer, right behind it or,
  // if that one was met before, at an earlier index.
  std::unordered_map<std::uint32_t, std::uint32_t> after_pass;
  const auto add = [&](const State& state) {
    const auto [entry, is_new] = newest_layer.try_emplace(state, size());
    if (is_new) states_.push_back(state);
    return std::pair(entry->second, is_new);
  };
  const auto reach = [&](const State& state) {
    const auto [index, is_new] = add(state);
    if (is_new && rules.status(state.position) == Status::pass) {
      after_pass[index] = add(rules.play(state, pass_move)).first;
    }
    return index;
  };

  reach(rules.start_state());
  Pacer pacer;
  for (std::uint32_t index = 0, layer_end = 0; index < size(); ++index) {
    if (index == layer_end) {
      layer_end = size();
      newest_layer.clear();
    }
    if (size() > max_positions) throw TooLarge();
    pacer.add(rules.work_per_move());
    first_edge_.push_back(edges_.size());
    const State state = states_[index];
    for (const Move move : rules.moves(state.position)) {
      if (move != pass_move && state.position.pieces() == last_pieces) break;
      edges_.push_back(
          {move, move == pass_move ? after_pass.at(index) : reach(rules.play(state, move))});
    }
  }
  first_edge_.push_back(edges_.size());
}

PositionGraph PositionGraph::within_memory(const Rules& rules, int last_pieces,
                                           std::uint64_t bytes_per_position, MemoryClaim& claim,
                                           std::string_view what, const Remedy& remedy) {
  const std::uint64_t most =
      std::min<std::uint64_t>(memory_for(MemoryUse::fixed) / bytes_per_position, UINT32_MAX);
  try {
    PositionGraph graph(rules, most, last_pieces);
    claim.require(graph.size() * bytes_per_position, what, remedy);
    return graph;
  } catch (const TooLarge&) {
    claim.require((most + 1) * bytes_per_position, what, remedy);
    throw;
  }
}

std::vector<std::uint32_t> PositionGraph::children_first() const {
  std::vector<std::uint32_t> order(size());
  std::iota(order.begin(), order.end(), 0);
  const auto stage = [&](std::uint32_t index) {
    const bool passes = !moves(index).empty() && moves(index).front().move == pass_move;
    return states_[index].position.pieces() * 2 - (passes ? 1 : 0);
  };
  std::ranges::stable_sort(order, std::greater(), stage);
  return order;
}

}  // namespace plybase

#include "search/graph_search.h"

#include <algorithm>
#include <unordered_map>

#include "base/request_clock.h"
#include "games/position_graph.h"
#include "search/graph/retrograde.h"

namespace plybase {
namespace {

class TableSearch {
 public:
  TableSearch(const Game& game, int depth) : game_(game), known_by_depth_(depth + 1) {}

  SearchResult run(const State& root, int depth) {
    result_.value = value_of(root, depth, &result_.moves);
    return result_;
  }

 private:
  int value_of(const State& state, int depth, std::vector<SearchedMove>* root_moves = nullptr) {
    constexpr std::uint64_t bytes_per_entry = 64;
    if (++result_.nodes % 4096 == 0) {
      check_clock();
      claim_.require(entries_ * bytes_per_entry, "the search", {"give a smaller `depth`"});
    }
    auto& known = known_by_depth_[depth];
    if (const auto found = known.find(state); found != known.end()) return found->second;
    const MoveList moves = game_.moves(state);
    if (moves.empty()) return value_of_result(game_.final_score(state));
    result_.is_cut_off = result_.is_cut_off || depth == 0;
    if (depth == 0) return game_.estimate(state, {});
    int best = -infinite;
    for (const Move move : moves) {
      const State next = game_.play(state, move);
      const int value = view_sign(state.to_move, next.to_move) * value_of(next, depth - 1);
      if (root_moves != nullptr) root_moves->push_back({move, value});
      best = std::max(best, value);
    }
    ++entries_;
    return known[state] = best;
  }

  const Game& game_;
  std::vector<std::unordered_map<State, int, PositionHash>> known_by_depth_;
  std::uint64_t entries_ = 0;
  SearchResult result_;
  MemoryClaim claim_;
};

}  // namespace

SearchResult search_with_table(const Game& game, const State& root, int depth) {
  return TableSearch(game, depth).run(root, depth);
}

SearchResult search_whole_graph(const Game& game, const State& root, int& depth) {
  constexpr std::uint64_t bytes_per_position = 200;
  MemoryClaim claim;
  const PositionGraph graph = PositionGraph::within_memory(
      game, INT32_MAX, bytes_per_position, claim, "a search to the end", {"give `depth`"}, root);
  Progress silent;
  const LargeVector<Standing> values = solve_minimax(graph, silent);
  const auto value_of = [&](Node node) {
    return value_of_result(values[node].score * view_sign(root.to_move, graph.to_move[node]));
  };
  SearchResult result{value_of(0), {}, graph.size()};
  depth = 0;
  for (auto move = graph.moves(0).begin(); const Node child : graph.children_of(0)) {
    result.moves.push_back({*move++, value_of(child)});
    depth = std::max(depth, values[child].distance() + 1);
  }
  return result;
}

}  // namespace plybase

// A game whose rules Plybase has, from its start to its rows in a file.
#pragma once

#include "games/position_graph.h"
#include "schema/graph_writer.h"
#include "search/graph/solved_classes.h"

namespace plybase {

// As in a BuildRequest.
struct GraphRequest {
  bool with_random_values;
  std::optional<Layout> layout;
  std::optional<int> book;
};

class RulesGraph {
 public:
  // Throws LimitError at once if it clearly does not fit the memory.
  static void check_size(const GraphRules& rules, const GraphRequest& request);

  // It solves the game.
  RulesGraph(const SharedGraphRules& rules, const GraphRequest& request, const Workers& workers,
             Progress& progress);

  GraphInfo write(const Connection& database, std::int64_t game_id, Progress& progress);

 private:
  // With a number in `solved_`, or in a book with its score.
  struct Entry {
    Position position;
    int number;
  };

  void solve_whole(Progress& progress);
  void solve_book(int moves, Progress& progress);
  void list_positions();
  ClassRecord class_at(std::uint64_t number) const;
  void fill(Node id, GraphPosition& position) const;

  const GraphRules& rules_;
  GraphRequest request_;
  Workers workers_;
  GraphInfo info_;
  MemoryClaim claim_;
  std::optional<SolvedClasses> solved_;
  LargeVector<Entry> entries_;
  // Only for the rows layout.
  std::optional<PositionGraph> positions_;
  std::vector<Node> parents_;
  std::vector<Move> named_moves_;
  MemoryClaim positions_claim_;
};

}  // namespace plybase

// A listed graph with its values, on its way into a file.
#pragma once

#include "builder/graph/listed_graph.h"
#include "schema/graph_writer.h"
#include "search/graph/retrograde.h"

namespace plybase {

class SolvedGraph {
 public:
  // It leaves out what the start does not lead to.
  SolvedGraph(ListedGraph listed, bool with_random_values, Progress& progress);

  // Returns the game as it was written.
  GraphInfo write(const Connection& database, std::int64_t game_id, Progress& progress);

 private:
  struct Reached {
    int stage = -1;
    Node parent = 0;
  };

  void walk_from_start();
  void number_names();
  void follow_random_play(Progress& progress);
  void fill(Node id, GraphPosition& position) const;
  void prefetch(Node id) const;

  ListedGraph listed_;
  GraphInfo info_;
  // Breadth first, and at last in the order of their ids.
  std::vector<Node> order_;
  // These are by the listing's numbers.
  LargeVector<Reached> reached_;
  LargeVector<Node> ids_;
  LargeVector<Standing> minimax_;
  LargeVector<RandomPlay> random_;
  // The listing's number of each name, by its id.
  std::vector<std::uint32_t> names_;
};

}  // namespace plybase

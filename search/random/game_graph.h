// The graphs that an enumeration walks. One node may stand for many positions, which all have its
// values. A graph has the members of ClassGraph.
#pragma once

#include "games/rules.h"

namespace plybase {

// Smaller nodes are solved again faster than they are looked up.
constexpr int least_empties_kept = 4;

template <class Node>
struct GraphEdge {
  Node child;
  bool is_pass;
  // If so, `child` says nothing, and `score` is for the side that would move next.
  bool ends_game;
  int score;
};

// A node for each class, by the plain rules of any game.
class ClassGraph {
 public:
  using Node = Position;

  explicit ClassGraph(const Rules& rules) : rules_(rules) {}

  // Of an unfinished position.
  Node node_of(Position position) const { return rules_.class_of(position); }

  // Returns how many edges there are.
  int list_edges(Node node, int empties, GraphEdge<Node>* edges) const {
    const Bits placements = rules_.placements(node);
    if (placements == 0) {
      const bool is_over = !rules_.must_pass_without_placement(node);
      // An end is found only here, which saves looking for moves twice. A pass costs no distance.
      *edges = {kept(node.passed(), empties), true, is_over, -rules_.final_score(node)};
      return 1;
    }
    int size = 0;
    for (const int cell : Cells(placements)) {
      const Position child = rules_.place(node, cell);
      edges[size++] = {kept(child, empties - 1), false, empties == 1,
                       empties == 1 ? rules_.final_score(child) : 0};
    }
    return size;
  }

 private:
  Node kept(Position position, int empties) const {
    return empties >= least_empties_kept ? node_of(position) : position;
  }

  const Rules& rules_;
};

}  // namespace plybase

// A line game with one node for all positions that leave the same game to play.
//
// A side's threats are the empty cells that complete one of its lines. Its other lines are live if
// they can be completed, and run through none of its threats, which would end the game first. What
// is left is told by the empty cells, and each side's threats and pieces in live lines. With four
// in a row to make:
//
//      x . . .        x . . .       o has a threat on d2, and needs none of its pieces.
//      o o o .        - - - T       x keeps a1, since it may yet make the top row.
//      x x o x        - - - -
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "games/line_game.h"
#include "search/exact/lanes.h"
#include "search/random/game_graph.h"

namespace plybase {

struct Residual {
  Bits empty;
  // A side's bit on an empty cell is a threat, and on any other a piece.
  Bits mover;
  Bits opponent;

  bool operator==(const Residual&) const = default;
  bool operator<(const Residual& other) const {
    return std::tie(empty, mover, opponent) < std::tie(other.empty, other.mover, other.opponent);
  }
};

constexpr Bits hash_of(const Residual& node) {
  return hash_of(Position{hash_of(Position{node.mover, node.opponent}), node.empty});
}

class ResidualGraph {
 public:
  using Node = Residual;

  explicit ResidualGraph(const Rules& rules)
      : board_(rules.geometry()),
        falls_(rules.pieces_fall()),
        line_score_(rules.variant().is_misere ? 1 : -1),
        is_fast_(has_fast_target()) {
    std::map<int, std::vector<LineShape>> by_length;
    for (const LineShape& shape : shapes_of(rules.lines()))
      by_length[count(shape.cells)].push_back(shape);
    for (const auto& [length, shapes] : by_length) {
      for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (i % 4 == 0) groups_.push_back({Lanes{}, std::vector<Step>(length - 1)});
        groups_.back().starts[i % 4] = shapes[i].starts;
        auto step = groups_.back().steps.begin();
        for (const int cell : Cells(shapes[i].cells - 1)) step++->cells[i % 4] = cell;
      }
    }
  }

  Node node_of(Position position) const {
    const Bits empty = board_.empty_cells(position);
    return canonical(reduced({empty, position.mover | new_threats(position.mover, empty),
                              position.opponent | new_threats(position.opponent, empty)}));
  }

  int list_edges(const Node& node, int empties, GraphEdge<Node>* edges) const {
    return is_fast_ ? list_fast(node, empties, edges) : list_plain(node, empties, edges);
  }

 private:
  struct Step {
    Lanes cells;
  };
  // Four shapes of one length, with the steps from their first cell to each of the others.
  struct ShapeGroup {
    Lanes starts;
    std::vector<Step> steps;
  };

  PLYBASE_FAST_TARGET int list_fast(const Node& node, int empties, GraphEdge<Node>* edges) const {
    return list_plain(node, empties, edges);
  }

  PLYBASE_INLINE int list_plain(const Node& node, int empties, GraphEdge<Node>* edges) const {
    int size = 0;
    for (const int cell : Cells(falls_ ? node.empty & ~above(node.empty) : node.empty)) {
      GraphEdge<Node>& edge = edges[size++];
      const bool makes_line = has(node.mover, cell);
      edge = {Node{}, false, makes_line || empties == 1, makes_line ? line_score_ : 0};
      if (edge.ends_game) continue;
      const Bits empty = node.empty ^ bit(cell);
      const Bits own = node.mover | bit(cell);
      edge.child = reduced({empty, node.opponent & ~bit(cell), own | new_threats(own, empty)});
      if (empties > least_empties_kept) edge.child = canonical(edge.child);
    }
    return size;
  }

  PLYBASE_INLINE Bits above(Bits cells) const {
    cells >>= board_.width();
    for (int step = board_.width(); step < board_.cells(); step *= 2) cells |= cells >> step;
    return cells;
  }

  PLYBASE_INLINE static Bits cells_of(const ShapeGroup& group, Lanes starts) {
    Lanes cells = starts;
    for (const Step& step : group.steps) cells |= starts << step.cells;
    return any_lane(cells);
  }

  // `side ^ empty` is the side's pieces, and the empty cells that are not its threats yet.
  PLYBASE_INLINE Bits new_threats(Bits side, Bits empty) const {
    const Lanes usable = each_lane(side ^ empty);
    Bits cells = 0;
    for (const ShapeGroup& group : groups_) {
      Lanes starts = group.starts & usable;
      Lanes has_gap = each_lane(empty);
      for (const Step& step : group.steps) {
        const Lanes is_gap = each_lane(empty) >> step.cells;
        starts &= usable >> step.cells & ~(has_gap & is_gap);
        has_gap |= is_gap;
      }
      cells |= cells_of(group, starts);
    }
    return cells & empty;
  }

  PLYBASE_INLINE Bits live_part(Bits side, Bits empty, Bits never_reached) const {
    const Lanes usable = each_lane((side ^ empty) & ~never_reached);
    Bits cells = 0;
    for (const ShapeGroup& group : groups_) {
      Lanes starts = group.starts & usable;
      for (const Step& step : group.steps) starts &= usable >> step.cells;
      cells |= cells_of(group, starts);
    }
    return side & (cells | empty) & ~never_reached;
  }

  // Whoever takes a cell that both threaten ends the game, so no piece falls on top of it.
  PLYBASE_INLINE Node reduced(const Node& node) const {
    const Bits never_reached = falls_ ? above(node.mover & node.opponent) : 0;
    return {node.empty, live_part(node.mover, node.empty, never_reached),
            live_part(node.opponent, node.empty, never_reached)};
  }

  PLYBASE_INLINE Node canonical(const Node& node) const {
    Node least = node;
    const std::vector<Symmetry>& symmetries = board_.symmetries();
    for (std::size_t i = 1; i < symmetries.size(); ++i) {
      const Bits empty = symmetries[i].apply(node.empty);
      if (empty > least.empty) continue;
      least = std::min(
          least, {empty, symmetries[i].apply(node.mover), symmetries[i].apply(node.opponent)});
    }
    return least;
  }

  const Geometry& board_;
  bool falls_;
  // For the side to move, once the other has a line.
  int line_score_;
  bool is_fast_;
  std::vector<ShapeGroup> groups_;
};

}  // namespace plybase

// A game tree with its backed-up values, ready to be shown.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "search/search_value.h"

namespace plybase {

struct TreeNode {
  enum class Kind { inner, finished, cut_off, pruned };

  State state;
  // None at the root.
  std::optional<Move> move;
  Kind kind = Kind::inner;
  // From the root player's view, as are `bound` and `label`. Pruned nodes have none.
  double value = 0;
  Bound bound = Bound::exact;
  std::string label;
  bool is_chosen = false;
  std::vector<TreeNode> children;
};

struct TreeOptions {
  enum class Method { minimax, alphabeta, average };

  Method method = Method::minimax;
  int depth = max_cells;
  Weights weights;
  // For `average`: the worth, to its side to move, of a position where the depth ends.
  std::function<double(Position)> leaf_average;
  std::size_t max_nodes = 0;
  std::size_t max_leaves = 0;
};

struct GameTree {
  TreeNode root;
  TreeOptions::Method method = TreeOptions::Method::minimax;
  bool is_cut_off = false;
  // One sentence on where the values come from.
  std::string caption;

  // "max", "min" or "mean": how a node's value follows from its children's.
  std::string_view rule_at(const TreeNode& node) const;
};

// Throws LimitError, with the depth that would fit, for a tree past the options' limits.
GameTree grow_tree(const Rules& rules, const State& root, const TreeOptions& options);

}  // namespace plybase

// A game tree with its backed-up values, ready to be shown.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "search/random/playouts.h"
#include "search/search_value.h"

namespace plybase {

// What each side is sure of already: α for the side that takes the maximum, and β for the other.
struct SearchWindow {
  int alpha = -infinite;
  int beta = infinite;
};

struct TreeNode {
  enum class Kind { inner, finished, cut_off, pruned, repeated };

  State state;
  // None at the root.
  std::optional<Move> move;
  // How many moves it stands for in a merged tree.
  int alike = 1;
  Kind kind = Kind::inner;
  // From the tree's view, as are `bound` and `label`. Pruned nodes have none.
  double value = 0;
  Bound bound = Bound::exact;
  // The standard error of a mean that rests on playouts.
  double error = 0;
  std::string label;
  bool is_chosen = false;
  std::vector<TreeNode> children;

  // In a traced tree: its place in the order of visits, from 1, and the steps at which it appears
  // and gets its value.
  int order = 0;
  int first_step = 0;
  int last_step = 0;
  // The window on arrival, and each later one, with the step from which it holds.
  std::vector<std::pair<int, SearchWindow>> windows;
};

struct TreeOptions {
  enum class Method { minimax, alphabeta, average };

  Method method = Method::minimax;
  // To the end, if not given.
  std::optional<int> depth;
  Weights weights;
  // Whose values they are: by default the root player's.
  std::optional<Side> view;
  bool merge = false;
  bool trace = false;
  // For `average`: the values of the positions where the depth ends. Without it, the rules'
  // estimates stand in.
  std::function<std::vector<RandomEstimate>(std::span<const State>)> leaf_values;
  // For a tree to the end of a game with cycles: the true score of a position that comes again on
  // its line, and is a leaf there.
  std::function<int(const State&)> score_of_repeated;
  std::size_t max_nodes = 0;
  std::size_t max_leaves = 0;
};

struct GameTree {
  TreeNode root;
  TreeOptions::Method method = TreeOptions::Method::minimax;
  Side view = Side::first;
  bool is_cut_off = false;
  bool has_repeats = false;
  // For each class among the leaves, if any needed them.
  int playouts = 0;
  bool is_exact = true;
  // One sentence on where the values come from.
  std::string caption;
  // A sentence each on what else a reader must know.
  std::vector<std::string> footnotes;
  // In a traced tree, a sentence for each step.
  std::vector<std::string> steps;

  // "max", "min" or "mean": how a node's value follows from its children's.
  std::string_view rule_at(const TreeNode& node) const;
};

// Throws LimitError, with the depth that would fit, for a tree past the options' limits.
GameTree grow_tree(const Game& rules, const State& root, const TreeOptions& options);
// For the method `average`, it sets the values, errors, labels and caption.
void back_up_means(const Game& rules, const TreeOptions& options, GameTree& tree);

}  // namespace plybase

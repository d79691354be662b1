// The values of a game tree in random play: each node is the mean of its children.
#include <cmath>
#include <unordered_map>

#include "base/text.h"
#include "notation/names.h"
#include "search/game_tree.h"

namespace plybase {
namespace {

// What each class's playouts add to a node's error. The leaves of one class share their playouts,
// so their errors add up in full, and only those of different classes are independent.
using ErrorParts = std::unordered_map<Position, double, PositionHash>;

class MeanBackup {
 public:
  MeanBackup(const Game& rules, const TreeOptions& options, GameTree& tree)
      : rules_(rules), options_(options), tree_(tree) {
    std::vector<State> leaves;
    list_leaves(tree.root, leaves);
    if (options.leaf_values) leaf_values_ = options.leaf_values(leaves);
  }

  ErrorParts back_up(TreeNode& node) {
    ErrorParts parts = node.children.empty() ? value_leaf(node) : value_inner(node);
    for (const auto& [leaf, part] : parts) node.error += part * part;
    node.error = std::sqrt(node.error);
    node.label = (parts.empty() ? "" : "~") + signed_decimal(node.value);
    return parts;
  }

 private:
  static void list_leaves(const TreeNode& node, std::vector<State>& leaves) {
    if (node.kind == TreeNode::Kind::cut_off || node.kind == TreeNode::Kind::repeated)
      leaves.push_back(node.state);
    for (const TreeNode& child : node.children) list_leaves(child, leaves);
  }

  ErrorParts value_leaf(TreeNode& node) {
    const State& state = node.state;
    const double view = node.state.to_move == tree_.view ? 1 : -1;
    const auto set_value = [&](double own) { node.value = view * own + 0.0; };
    if (node.kind == TreeNode::Kind::finished) {
      set_value(rules_.final_score(state));
      return {};
    }
    if (!options_.leaf_values) {
      set_value(rules_.estimate(state, options_.weights));
      return {{state.position, 0}};
    }
    const RandomEstimate& estimate = leaf_values_[next_leaf_++];
    set_value(estimate.mean.score);
    if (estimate.is_exact()) return {};
    tree_.playouts = estimate.playouts;
    return {{rules_.class_of(state), view * estimate.score_error}};
  }

  ErrorParts value_inner(TreeNode& node) {
    int moves = 0;
    for (const TreeNode& child : node.children) moves += child.alike;
    ErrorParts parts;
    double sum = 0;
    for (TreeNode& child : node.children) {
      for (const auto& [leaf, part] : back_up(child)) parts[leaf] += part * child.alike / moves;
      sum += child.value * child.alike;
    }
    node.value = sum / moves;
    return parts;
  }

  const Game& rules_;
  const TreeOptions& options_;
  GameTree& tree_;
  std::vector<RandomEstimate> leaf_values_;
  std::size_t next_leaf_ = 0;
};

double largest_error(const TreeNode& node) {
  double largest = node.error;
  for (const TreeNode& child : node.children) largest = std::max(largest, largest_error(child));
  return largest;
}

}  // namespace

void back_up_means(const Game& rules, const TreeOptions& options, GameTree& tree) {
  tree.is_exact = MeanBackup(rules, options, tree).back_up(tree.root).empty();
  tree.caption =
      fmt::format("Expected score for {} in random play: each node is the mean of its children.",
                  side_name(rules, tree.view));
  if (tree.is_exact) {
    if (tree.is_cut_off) tree.caption += " Leaves are exact.";
  } else if (tree.playouts == 0) {
    tree.caption += " Unfinished leaves are estimates.";
    tree.footnotes.emplace_back(
        "~ marks a value that rests on weighed discs, with no known error.");
  } else {
    tree.footnotes.push_back(
        fmt::format("~ marks an estimate from {} a leaf. The standard error is {:.2g} at the root, "
                    "and at most {:.2g}.",
                    counted(tree.playouts, "playout"), tree.root.error, largest_error(tree.root)));
  }
}

}  // namespace plybase

#include "search/game_tree.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "notation/names.h"
#include "search/search_trace.h"
#include "search/textbook_search.h"

namespace plybase {
namespace {

using Kind = TreeNode::Kind;
using Method = TreeOptions::Method;

// Its readers recurse, and so do those of its JSON.
constexpr std::size_t max_levels = 200;

struct TooLarge : std::exception {};

// Notes down what a textbook search visits.
class Recorder final : public SearchObserver {
 public:
  Recorder(const Game& rules, const TreeOptions& options, GameTree& tree)
      : rules_(rules), options_(options), tree_(tree), path_{&tree.root} {}

  void enter(Move move, int alike) override { path_.push_back(&add_child(move, alike)); }

  void leave(int value, Bound bound) override {
    TreeNode& node = *path_.back();
    path_.pop_back();
    const bool is_in_view = node.state.to_move == tree_.view;
    node.value = is_in_view ? value : -value;
    node.bound = is_in_view ? bound : opposite(bound);
    if (!node.children.empty()) return;
    node.kind = rules_.status(node.state) == Status::over ? Kind::finished : Kind::cut_off;
    if (options_.score_of_repeated &&
        std::ranges::count(path_, node.state, &TreeNode::state) != 0) {
      node.kind = Kind::repeated;
      tree_.has_repeats = true;
    }
    tree_.is_cut_off = tree_.is_cut_off || node.kind == Kind::cut_off;
    count_leaf();
  }

  void pruned(Move move, int alike) override {
    add_child(move, alike).kind = Kind::pruned;
    count_leaf();
  }

 private:
  TreeNode& add_child(Move move, int alike) {
    if (++nodes_ > options_.max_nodes || path_.size() > max_levels) throw TooLarge();
    TreeNode& child = path_.back()->children.emplace_back();
    child.state = rules_.play(path_.back()->state, move);
    child.move = move;
    child.alike = alike;
    return child;
  }

  void count_leaf() {
    if (++leaves_ > options_.max_leaves) throw TooLarge();
  }

  const Game& rules_;
  const TreeOptions& options_;
  GameTree& tree_;
  std::vector<TreeNode*> path_;
  std::size_t nodes_ = 1;
  std::size_t leaves_ = 0;
};

std::optional<GameTree> record(const Game& rules, const State& root, const TreeOptions& options,
                               int depth) {
  GameTree tree;
  tree.root.state = root;
  tree.method = options.method;
  tree.view = options.view.value_or(root.to_move);
  Recorder recorder(rules, options, tree);
  try {
    textbook_search(rules, root,
                    {options.method == Method::alphabeta, depth, options.weights, &recorder,
                     options.merge, UINT64_MAX, options.score_of_repeated});
  } catch (const TooLarge&) {
    return std::nullopt;
  }
  return tree;
}

// Whether the side that has this node's value as a win gets it without going round in a circle.
bool is_won_below(const GameTree& tree, const TreeNode& node) {
  if (node.children.empty()) return node.kind != Kind::repeated;
  const auto keeps_and_wins = [&](const TreeNode& child) {
    return child.kind != Kind::pruned && child.value == node.value && is_won_below(tree, child);
  };
  if (node.value * view_sign(node.state.to_move, tree.view) > 0)
    return std::ranges::any_of(node.children, keeps_and_wins);
  return std::ranges::all_of(node.children, [&](const TreeNode& child) {
    return child.kind == Kind::pruned || child.value != node.value || is_won_below(tree, child);
  });
}

// Each side takes its first best move, unless that only goes round. Under averaging nobody chooses
// but the root player, once.
void mark_chosen_line(const GameTree& tree, TreeNode& node) {
  node.is_chosen = true;
  if (tree.method == Method::average && node.move) return;
  const double direction = node.state.to_move == tree.view ? 1 : -1;
  TreeNode* best = nullptr;
  for (TreeNode& child : node.children) {
    if (child.kind == Kind::pruned) continue;
    if (best == nullptr || (child.value - best->value) * direction > 1e-9) best = &child;
    if (tree.has_repeats && child.value == best->value && child.value * direction > 0 &&
        child.bound == Bound::exact && !is_won_below(tree, *best) && is_won_below(tree, child))
      best = &child;
  }
  if (best != nullptr) mark_chosen_line(tree, *best);
}

void list_leaf_values(const TreeNode& node, std::vector<int>& values) {
  if (node.kind == Kind::finished || node.kind == Kind::cut_off)
    values.push_back(static_cast<int>(node.value));
  for (const TreeNode& child : node.children) list_leaf_values(child, values);
}

// With the tree's own figures, where they would puzzle a reader most.
void explain_results_among_estimates(GameTree& tree) {
  std::vector<int> values;
  list_leaf_values(tree.root, values);
  const auto estimates = std::stable_partition(values.begin(), values.end(), is_decisive);
  if (estimates == values.begin()) return;
  const int result = *std::max_element(values.begin(), estimates);
  const int estimate = result > 0 ? *std::max_element(estimates, values.end())
                                  : *std::min_element(estimates, values.end());
  tree.footnotes.push_back(
      fmt::format("“{}” is a finished game and so certain: it {} any estimate, even {}.",
                  value_text(result, true), result > 0 ? "beats" : "is worse than",
                  value_text(estimate, true)));
}

void label_minimax(TreeNode& node, bool among_estimates) {
  if (node.kind == Kind::pruned) return;
  const auto value = static_cast<int>(node.value);
  if (node.bound != Bound::exact) node.label = node.bound == Bound::lower ? "≥ " : "≤ ";
  node.label += value_text(value, among_estimates);
  node.value = plain_value(value);
  for (TreeNode& child : node.children) label_minimax(child, among_estimates);
}

}  // namespace

std::string_view GameTree::rule_at(const TreeNode& node) const {
  if (method == Method::average) return "mean";
  return node.state.to_move == view ? "max" : "min";
}

GameTree grow_tree(const Game& rules, const State& root, const TreeOptions& options) {
  std::optional<GameTree> tree = record(rules, root, options, options.depth.value_or(max_depth));
  if (!tree) {
    int fits = 0;
    TreeOptions to_depth = options;
    to_depth.score_of_repeated = nullptr;
    while (record(rules, root, to_depth, fits + 1)) ++fits;
    if (fits == max_levels) {
      throw LimitError(Remedy{"give `depth`"},
                       "the tree is too deep to draw: the limit is {} moves", max_levels);
    }
    const bool leaves_bind = options.max_leaves < options.max_nodes;
    throw LimitError(Remedy{fmt::format("`depth {}` would fit, and `count` gives the size", fits)},
                     "the tree is too large to draw: the limit is {} {}",
                     with_commas(leaves_bind ? options.max_leaves : options.max_nodes),
                     leaves_bind ? "leaves" : "nodes");
  }
  const std::string_view side = side_name(rules, tree->view);
  if (options.method == Method::average) {
    back_up_means(rules, options, *tree);
    mark_chosen_line(*tree, tree->root);
  } else {
    mark_chosen_line(*tree, tree->root);
    tree->is_exact = !tree->is_cut_off;
    if (options.trace) trace_search(rules, *tree);
    if (tree->is_cut_off) explain_results_among_estimates(*tree);
    label_minimax(tree->root, tree->is_cut_off);
    tree->caption = fmt::format(
        "{} values for {}{}.", options.method == Method::minimax ? "Minimax" : "Alpha-beta", side,
        tree->is_cut_off ? fmt::format(", from estimates at depth {}", options.depth.value()) : "");
  }
  if (tree->has_repeats)
    tree->footnotes.emplace_back(
        "A position that is repeated on its line is a leaf, with its true value.");
  if (options.merge)
    tree->footnotes.emplace_back("Of symmetric moves only one is shown: ×4 stands for four.");
  return std::move(*tree);
}

}  // namespace plybase

#include "search/search_trace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "notation/names.h"

namespace plybase {
namespace {

class Tracer {
 public:
  Tracer(const Game& rules, GameTree& tree)
      : rules_(rules), tree_(tree), prunes_(tree.method == TreeOptions::Method::alphabeta) {}

  void visit(TreeNode& node, SearchWindow window) {
    node.order = ++visits_;
    const std::string name = name_of(node);
    const std::string arrival =
        fmt::format("Visit {}{}", name, prunes_ ? " with " + window_text(window) : "");
    const std::string value = limit_text(tree_, static_cast<int>(node.value));
    node.last_step = node.first_step =
        tell(node.kind == TreeNode::Kind::inner
                 ? arrival + "."
                 : fmt::format("{}: {} {}.", arrival,
                               node.kind == TreeNode::Kind::finished   ? "the game ends with"
                               : node.kind == TreeNode::Kind::repeated ? "it is repeated, and worth"
                                                                       : "the estimate is",
                               value));
    if (prunes_) node.windows.emplace_back(node.first_step, window);
    if (node.children.empty()) return;

    const bool maximises = node.state.to_move == tree_.view;
    std::vector<std::string> skipped;
    for (TreeNode& child : node.children) {
      if (child.kind == TreeNode::Kind::pruned) {
        skipped.push_back(move_word(rules_, child.move.value()));
        child.first_step = child.last_step = static_cast<int>(tree_.steps.size());
        continue;
      }
      visit(child, window);
      int& limit = maximises ? window.alpha : window.beta;
      const auto found = static_cast<int>(child.value);
      if (!prunes_ || (maximises ? found <= limit : found >= limit)) continue;
      limit = found;
      node.windows.emplace_back(
          tell(fmt::format("At {}, {} can have {}, so {}.", name,
                           side_name(rules_, node.state.to_move), limit_text(tree_, found),
                           maximises ? "α rises to that" : "β falls to that")),
          window);
    }
    if (!skipped.empty()) {
      tell(fmt::format(
          "Now α ≥ β: {} has as good a choice elsewhere and will not come to {}. Prune {}.",
          side_name(rules_, other(node.state.to_move)), name, fmt::join(skipped, ", ")));
    }
    node.last_step = tell(fmt::format("The value of {} is {}{}.", name,
                                      node.bound == Bound::exact   ? ""
                                      : node.bound == Bound::lower ? "at least "
                                                                   : "at most ",
                                      value));
  }

 private:
  int tell(std::string sentence) {
    tree_.steps.push_back(std::move(sentence));
    return static_cast<int>(tree_.steps.size()) - 1;
  }
  std::string name_of(const TreeNode& node) const {
    return node.move ? fmt::format("{} (#{})", move_word(rules_, *node.move), node.order)
                     : "the root";
  }
  std::string window_text(SearchWindow window) const {
    return fmt::format("α = {} and β = {}", limit_text(tree_, window.alpha),
                       limit_text(tree_, window.beta));
  }

  const Game& rules_;
  GameTree& tree_;
  bool prunes_;
  int visits_ = 0;
};

}  // namespace

void trace_search(const Game& rules, GameTree& tree) {
  Tracer(rules, tree).visit(tree.root, {});
  tree.footnotes.push_back(tree.method != TreeOptions::Method::alphabeta
                               ? "# is the order of visits."
                               : fmt::format("# is the order of visits. {} is sure of at least α, "
                                             "and {} can hold that to at most β.",
                                             side_name(rules, tree.view),
                                             side_name(rules, other(tree.view))));
}

std::string limit_text(const GameTree& tree, int limit) {
  return limit == infinite ? "+∞" : limit == -infinite ? "-∞" : value_text(limit, tree.is_cut_off);
}

}  // namespace plybase

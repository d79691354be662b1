#include "commands/tree.h"

#include <array>

#include "base/text.h"
#include "commands/search.h"
#include "lookup/answer_json.h"
#include "notation/names.h"
#include "search/textbook_search.h"

namespace plybase {
namespace {

using Method = TreeOptions::Method;

TreeSize size_of_tree(const Game& rules, const State& root, const TreeOptions& options) {
  constexpr std::uint64_t most_nodes = 100'000'000;
  const bool prunes = options.method == Method::alphabeta;
  if (!options.depth && rules.has_cycles())
    throw LimitError(Remedy{"give `depth`"}, "{} can go round in circles, so its tree has no end",
                     rules.name());
  try {
    if (!prunes && !options.merge)
      return count_tree(rules, root, options.depth.value_or(INT32_MAX));
    // What is pruned or merged depends on the way there, so such a tree has to be walked.
    const SearchResult result =
        textbook_search(rules, root,
                        {prunes, options.depth.value_or(max_depth), options.weights, nullptr,
                         options.merge, most_nodes});
    if (result.is_cut_off && !options.depth)
      throw LimitError(Remedy{"give `depth`"},
                       "the tree is too deep to count: the limit is {} moves", max_depth);
    return {result.nodes, result.leaves};
  } catch (const Stopped&) {
    // It may be the caller who has stopped it.
    check_clock();
    throw LimitError(Remedy{"give a smaller `depth`"},
                     "the {} tree is too large to count: the limit is {} nodes",
                     options.merge ? "merged" : "alpha-beta", with_commas(most_nodes));
  } catch (const OutOfTime&) {
    throw OutOfTime(Remedy{"give a smaller `depth`, or more `time`"},
                    "the tree was not counted within {:g} s",
                    RequestClock::current().allowed_seconds());
  }
}

std::uint64_t nodes_below(const TreeNode& node) {
  std::uint64_t nodes = 1;
  for (const TreeNode& child : node.children) nodes += nodes_below(child);
  return nodes;
}

// Exact values make the root's mean the true one. Below a root that has none, they are sought only
// for a few leaves, since each takes as long as thousands of playouts.
std::vector<RandomEstimate> values_of_leaves(Oracle& oracle, const State& root, Playouts given,
                                             std::span<const State> leaves) {
  constexpr std::size_t few_leaves = 16;
  constexpr std::size_t playouts_of_tree = 2'000'000;
  int count = usual_playouts(oracle.rules());
  while (count > 100 && count * leaves.size() > playouts_of_tree) count /= 10;
  const Playouts playouts = given.or_else(count);
  return leaves.size() <= few_leaves || oracle.exact_random_play(root)
             ? oracle.random_play(leaves, playouts)
             : oracle.estimates(leaves, playouts);
}

TreeOptions tree_options(const Request& request) {
  const Options& given = request.options();
  TreeOptions options{.depth = given.integer("depth"),
                      .merge = given.is_on("merge"),
                      .trace = given.is_on("trace")};
  const bool prunes = given.has("algorithm") ? given.is("algorithm", "alphabeta") : options.trace;
  if (prunes) options.method = Method::alphabeta;
  if (given.is("backup", "random")) {
    if (options.trace)
      throw request.misuse("`trace` follows a search for the best move; leave out `backup random`");
    if (prunes)
      throw request.misuse("alpha-beta cannot prune an average; leave out `algorithm` or `backup`");
    options.method = Method::average;
  }
  if (given.has("playouts") && (options.method != Method::average || given.has("weights")))
    throw request.misuse("`playouts` is for the leaves of `backup random`, without `weights`");
  return options;
}

Json node_json(const Game& rules, const TreeNode& node) {
  const auto limit = [&](int SearchWindow::*which) {
    const int value = node.windows.empty() ? infinite : node.windows.front().second.*which;
    return std::abs(value) == infinite ? Json() : Json(plain_value(value));
  };
  Json children = Json::array();
  for (const TreeNode& child : node.children) children.push(node_json(rules, child));
  return Json::object()
      .set("move", node.move ? Json(rules.move_name(*node.move)) : Json())
      .set("action", node.move ? Json(rules.action_of(*node.move)) : Json())
      .set("board", rules.board_of(node.state))
      .set("to_move", number(node.state.to_move))
      .set("kind", kind_name(node.kind))
      .set("value", node.kind == TreeNode::Kind::pruned ? Json() : Json(node.value))
      .set("error", node.error == 0 ? Json() : Json(node.error))
      .set("bound", bound_json(node.bound))
      .set("chosen", node.is_chosen)
      .set("alike", node.alike)
      .set("order", node.order == 0 ? Json() : Json(node.order))
      .set("alpha", limit(&SearchWindow::alpha))
      .set("beta", limit(&SearchWindow::beta))
      .set("children", std::move(children));
}

}  // namespace

TreeReport tree(Request& request, TreeForm form) {
  TreeOptions options = tree_options(request);
  const RequestClock::Running timed;
  TreeReport report{request.position()};
  const SharedGame& game = report.position.game;
  const State& root = report.position.state;
  options.view = request.view(root);
  options.weights = request.weights(*game);
  if (request.options().is_on("count")) {
    report.size = size_of_tree(*game, root, options);
    return report;
  }
  options.max_nodes = max_written_nodes;
  options.max_leaves = form.max_leaves;
  if (!request.options().has("weights")) {
    options.leaf_values = [&](std::span<const State> leaves) {
      return leaves.empty() ? std::vector<RandomEstimate>()
                            : values_of_leaves(request.any_oracle(game), root,
                                               request.scope().playouts, leaves);
    };
  }
  if (!options.depth && game->has_cycles()) {
    options.score_of_repeated = [&oracle = request.oracle(game)](const State& state) {
      return oracle.values(state, Detail::score).score;
    };
  }
  report.tree = grow_tree(*game, root, options);
  report.room_for_writing->require(nodes_below(report.tree.root) * form.bytes_per_node,
                                   "writing the tree", {"give a smaller `depth`"});
  return report;
}

Json tree_json(const TreeReport& report) {
  const Game& rules = *report.position.game;
  const GameTree& tree = report.tree;
  Json json = position_json(rules, report.position.state);
  if (const auto& size = report.size)
    return json.set("nodes", size->nodes).set("games", size->games);
  return json.set("value", tree.root.value)
      .set("exact", tree.is_exact)
      .set("playouts", tree.playouts == 0 ? Json() : Json(tree.playouts))
      .set("steps", tree.steps)
      .set("root", node_json(rules, tree.root));
}

std::string_view kind_name(TreeNode::Kind kind) {
  constexpr std::array<std::string_view, 5> names = {"inner", "finished", "cutoff", "pruned",
                                                     "repeated"};
  return names[static_cast<std::size_t>(kind)];
}

}  // namespace plybase

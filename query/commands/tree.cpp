#include "base/text.h"
#include "query/commands/command.h"
#include "query/drawing/tree_picture.h"
#include "query/report/answer_report.h"
#include "query/report/output_file.h"
#include "query/report/tree_report.h"
#include "search/textbook_search.h"
#include "search/tree_size.h"
#include "terminal/console.h"

namespace plybase {
namespace {

using Method = TreeOptions::Method;

constexpr std::size_t max_written_nodes = 20'000;

// What is pruned or merged depends on the way there, so such a tree has to be walked.
TreeSize count_by_walking(const Rules& rules, Position root, const TreeOptions& options) {
  constexpr std::uint64_t most_nodes = 100'000'000;
  try {
    const SearchResult result =
        textbook_search(rules, root,
                        {options.method == Method::alphabeta, options.depth, options.weights,
                         nullptr, options.merge, most_nodes});
    return {result.nodes, result.leaves};
  } catch (const Stopped&) {
    throw LimitError(
        "the {} tree is too large to count: the limit is {} nodes; give a smaller --depth",
        options.merge ? "merged" : "alpha-beta", with_commas(most_nodes));
  }
}

void print_count(const Arguments& arguments, const Located& located,
                 const TreeOptions& options) try {
  if (arguments.has("output")) throw InputError("--count prints figures and takes no -o");
  const Rules& rules = *located.game;
  const Position root = located.state.position;
  const TreeSize size = options.method == Method::alphabeta || options.merge
                            ? count_by_walking(rules, root, options)
                            : count_tree(rules, root, options.depth);
  if (arguments.has("json")) {
    print(position_json(rules, located.state)
              .set("nodes", size.nodes)
              .set("games", size.games)
              .line());
  } else {
    print(fmt::format(
        "{}, {}{}\n", counted(size.nodes, "node"), counted(size.games, "game"),
        arguments.has("depth") ? fmt::format(" of up to {}", counted(options.depth, "move")) : ""));
  }
} catch (const OutOfTime&) {
  throw OutOfTime(Remedy{"give a smaller `depth`, or more `time`"},
                  "the tree was not counted within {:g} s",
                  RequestClock::current().allowed_seconds());
}

std::uint64_t nodes_below(const TreeNode& node) {
  std::uint64_t nodes = 1;
  for (const TreeNode& child : node.children) nodes += nodes_below(child);
  return nodes;
}

// Exact values make the root's mean the true one. Below a root that has none, they are sought only
// for a few leaves, since each takes as long as thousands of playouts.
std::vector<RandomEstimate> values_of_leaves(Oracle& oracle, Position root, Playouts given,
                                             std::span<const Position> leaves) {
  constexpr std::size_t few_leaves = 16;
  constexpr std::size_t playouts_of_tree = 2'000'000;
  int count = usual_playouts;
  while (count > 100 && count * leaves.size() > playouts_of_tree) count /= 10;
  const Playouts playouts = given.or_else(count);
  return leaves.size() <= few_leaves || oracle.exact_random_play(root)
             ? oracle.random_play(leaves, playouts)
             : oracle.estimates(leaves, playouts);
}

TreeOptions read_tree_options(const Arguments& arguments) {
  TreeOptions options;
  options.merge = arguments.has("merge");
  options.trace = arguments.has("trace");
  const bool prunes = arguments.choice("algorithm", {"minimax", "alphabeta"})
                          .value_or(options.trace ? "alphabeta" : "minimax") == "alphabeta";
  if (prunes) options.method = Method::alphabeta;
  if (arguments.choice("backup", {"minimax", "random"}) == "random") {
    if (options.trace)
      throw InputError("--trace follows a search for the best move; leave out --backup random");
    if (prunes) {
      throw InputError("alpha-beta cannot prune an average; leave out --algorithm or --backup");
    }
    options.method = Method::average;
  }
  if (arguments.has("playouts") && (options.method != Method::average || arguments.has("weights")))
    throw InputError("--playouts is for the leaves of --backup random, without --weights");
  options.depth = arguments.integer("depth", 0, 1000).value_or(max_cells);
  return options;
}

int run_tree(const Arguments& arguments, Context& context) {
  TreeOptions options = read_tree_options(arguments);
  context.read_first_mark();
  const RequestClock::Running timed;
  const Located located = context.position();
  options.view = context.view(located.state, located.state.to_move);
  const Rules& rules = *located.game;
  options.weights = context.weights(rules);
  if (arguments.has("count")) {
    print_count(arguments, located, options);
    return 0;
  }

  const auto output = arguments.text("output");
  const std::string extension = extension_of(output.value_or(""));
  const auto format = arguments.choice("format", {"text", "dot"});
  const bool is_dot_name = extension == ".dot" || extension == ".gv";
  const bool as_dot = format == "dot" || is_dot_name;
  const bool as_picture = output && !is_dot_name && extension != ".txt";
  if (as_picture) check_picture_name(*output);
  if (format && (as_picture || (is_dot_name && format != "dot"))) {
    throw InputError("--format {} does not go with a {} file", *format, extension);
  }
  options.max_nodes = max_written_nodes;
  options.max_leaves = as_picture ? max_picture_leaves : max_written_nodes;
  Progress& solving = context.show_solving();
  if (!arguments.has("weights")) {
    options.leaf_values = [&](std::span<const Position> leaves) {
      return leaves.empty()
                 ? std::vector<RandomEstimate>()
                 : values_of_leaves(context.any_oracle(located.game), located.state.position,
                                    context.scope().playouts, leaves);
    };
  }
  const GameTree tree = grow_tree(rules, located.state, options);
  solving.finish();
  // Measured, with the text that is made of it.
  const std::uint64_t bytes_per_node = arguments.has("json") ? 2500 : 1000;
  MemoryClaim claim;
  claim.require(nodes_below(tree.root) * bytes_per_node, "writing the tree",
                {"give a smaller `depth`"});

  if (as_picture) {
    save_picture(tree_picture(rules, tree), *output);
  } else if (output) {
    write_output(*output, as_dot ? tree_dot(rules, tree) : tree_text(rules, tree, false));
    if (!as_dot && tree.playouts != 0) tell(tree.footnotes.front());
  } else if (!arguments.has("json")) {
    print(as_dot ? tree_dot(rules, tree) : tree_text(rules, tree, true));
    flush_output();
    if (!as_dot) tell(tree.caption + " * marks the chosen line.");
    if (!as_dot && !tree.footnotes.empty()) tell(join(tree.footnotes, "\n"));
  }
  if (arguments.has("json")) print(tree_json(rules, tree).line());
  return 0;
}

}  // namespace

Command tree_command() {
  return {
      "tree",
      "draw or count the game tree below a position",
      {"plybase tree [POSITION [SIDE]] [OPTION...]",
       "Shows how values are backed up, from the view of the player at the root: as indented "
       "text, as\n"
       "Graphviz DOT, or as a picture with a board at each node.",
       {game_option,
        moves_option,
        dialect_option,
        to_move_option,
        depth_option,
        {"backup", "minimax|random", "random takes the mean of the children"},
        {"algorithm", "minimax|alphabeta", "alphabeta shows what is pruned"},
        {"trace", "", "number the visits, and show α and β; a .pdf gets a page for each step"},
        {"merge", "", "show one of each set of symmetric moves"},
        {"view", "first|mover", "whose values they are (default: mover, the player at the root)"},
        first_option,
        weights_option,
        {"playouts", "N",
         "for each leaf of --backup random that has no exact value (default: up to 100000)"},
        seed_option,
        time_option,
        threads_option,
        {"count", "", "only count the nodes and the games"},
        {"format", "text|dot", "default: text"},
        {"output,o", "FILE", "write a .png, .svg, .pdf, .dot or .txt file"},
        json_option,
        db_option},
       {"plybase tree 2111112211200210 2", "plybase tree 102022011 --backup random -o tree.png",
        "plybase tree --depth 2 --merge --trace -o steps.pdf",
        "plybase tree --game othello-8x8 --depth 8 --count"}},
      run_tree};
}

}  // namespace plybase

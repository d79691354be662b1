#include "base/text.h"
#include "commands/files/output_file.h"
#include "query/commands/command.h"
#include "query/drawing/pictures.h"
#include "query/report/reports.h"

namespace plybase {
namespace {

int print_count(Request& request) {
  const Options& options = request.options();
  if (options.has("output")) throw InputError("--count prints figures and takes no -o");
  if (options.is_on("json")) return print_json(request);
  const TreeSize size = tree(request).size.value();
  const auto depth = options.integer("depth");
  print(fmt::format("{}, {}{}\n", counted(size.nodes, "node"), counted(size.games, "game"),
                    depth ? " of up to " + counted(*depth, "move") : ""));
  return 0;
}

}  // namespace

int run_tree(Request& request) {
  const Options& options = request.options();
  if (options.is_on("count")) return print_count(request);
  const auto output = options.text("output");
  const std::string extension = extension_of(output.value_or(""));
  const auto format = options.text("format");
  const bool is_dot_name = extension == ".dot" || extension == ".gv";
  const bool as_dot = format == "dot" || is_dot_name;
  const bool as_picture = output && !is_dot_name && extension != ".txt";
  if (as_picture) check_picture_name(*output);
  if (format && (as_picture || (is_dot_name && format != "dot"))) {
    throw InputError("--format {} does not go with a {} file", *format, extension);
  }
  TreeForm form;
  if (as_picture) form.max_leaves = max_picture_leaves;
  if (!options.is_on("json")) form.bytes_per_node = 1000;
  const RequestClock::Running timed;
  const RequestClock::Watch solving = showing_solves(request);
  const TreeReport report = tree(request, form);
  request.progress().finish();

  const Game& rules = *report.position.game;
  const GameTree& grown = report.tree;
  if (as_picture) {
    save_picture(tree_picture(rules, grown), *output);
  } else if (output) {
    write_output(*output, as_dot ? tree_dot(rules, grown) : tree_text(rules, grown, false));
    if (!as_dot && grown.playouts != 0) tell(grown.footnotes.front());
  } else if (!options.is_on("json")) {
    print(as_dot ? tree_dot(rules, grown) : tree_text(rules, grown, true));
    flush_output();
    if (!as_dot) tell(grown.caption + " * marks the chosen line.");
    if (!as_dot && !grown.footnotes.empty()) tell(join(grown.footnotes, "\n"));
  }
  if (options.is_on("json")) print(tree_json(report).line());
  return 0;
}

}  // namespace plybase

#include "query/report/reports.h"

#include "base/text.h"
#include "notation/names.h"
#include "query/report/board_text.h"
#include "query/report/wording.h"
#include "search/search_trace.h"

namespace plybase {
namespace {

using Kind = TreeNode::Kind;

// "#3 α=-∞ β=+2", as the search arrived.
std::string trace_label(const GameTree& tree, const TreeNode& node) {
  std::string label = fmt::format("#{}", node.order);
  if (node.windows.empty()) return label;
  const SearchWindow window = node.windows.front().second;
  return fmt::format("{} α={} β={}", label, limit_text(tree, window.alpha),
                     limit_text(tree, window.beta));
}

std::string lines_of(const Game& rules, const GameTree& tree, const TreeNode& node,
                     const std::string& indent, bool for_terminal) {
  const std::string name = node.move ? edge_label(rules, node) : "root";
  const std::string_view remark =
      node.kind == Kind::inner ? tree.rule_at(node) : kind_name(node.kind);
  std::string line = node.kind == Kind::pruned
                         ? name + "  pruned"
                         : fmt::format("{}  {}  {}", name, node.label, remark);
  if (node.order != 0) line += "  " + trace_label(tree, node);
  if (node.is_chosen) line += "  *";
  if (for_terminal && node.is_chosen) line = inked(Ink::bold, line);
  if (for_terminal && node.kind == Kind::pruned) line = inked(Ink::faint, line);
  std::string text = indent + line + '\n';
  for (const TreeNode& child : node.children) {
    text += lines_of(rules, tree, child, indent + "  ", for_terminal);
  }
  return text;
}

// Graphviz reads escapes and entities in a label.
std::string dot_text(const std::string& text) {
  return replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "&", "&amp;");
}

// Returns the node's number.
int add_dot(const Game& rules, const GameTree& tree, const TreeNode& node, int& next_id,
            std::string& text) {
  const auto style_of = [](const TreeNode& one) {
    if (one.kind == Kind::pruned) return ", color=gray, fontcolor=gray, style=dashed";
    return one.is_chosen ? ", style=bold, penwidth=3" : "";
  };
  const int id = next_id++;
  std::string label = node.kind == Kind::pruned ? "pruned" : node.label;
  if (node.kind == Kind::inner) label = fmt::format("{} {}", tree.rule_at(node), label);
  if (node.order != 0) label += "\\n" + trace_label(tree, node);
  std::vector<std::string> rows = board_rows(rules, node.state);
  std::ranges::transform(rows, rows.begin(), dot_text);
  text +=
      fmt::format("  n{} [label=\"{}\\n{}\"{}];\n", id, join(rows, "\\n"), label, style_of(node));
  for (const TreeNode& child : node.children) {
    const int child_id = add_dot(rules, tree, child, next_id, text);
    text += fmt::format("  n{} -> n{} [label=\"{}\"{}];\n", id, child_id,
                        dot_text(edge_label(rules, child)), style_of(child));
  }
  return id;
}

}  // namespace

std::string edge_label(const Game& rules, const TreeNode& node) {
  const std::string name = printable(move_word(rules, node.move.value()));
  return node.alike == 1 ? name : fmt::format("{} ×{}", name, node.alike);
}

std::string tree_text(const Game& rules, const GameTree& tree, bool for_terminal) {
  return lines_of(rules, tree, tree.root, "", for_terminal);
}

std::string tree_dot(const Game& rules, const GameTree& tree) {
  std::string text = fmt::format(
      "digraph tree {{\n  label=\"{}\";\n  ordering=out;\n  node [shape=box, "
      "fontname=monospace];\n",
      tree.caption + (tree.footnotes.empty() ? "" : "\\n" + join(tree.footnotes, "\\n")));
  int next_id = 0;
  add_dot(rules, tree, tree.root, next_id, text);
  return text + "}\n";
}

}  // namespace plybase

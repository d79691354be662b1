#include "query/drawing/pictures.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "notation/names.h"
#include "query/drawing/board_picture.h"
#include "query/drawing/text_card.h"
#include "query/report/reports.h"
#include "search/search_trace.h"

namespace plybase {
namespace {

// From the top of a level: the move's name, the board, the value, and the edges to the next level.
constexpr double name_height = 18;
constexpr double value_height = 24;
constexpr double line_height = 17;
constexpr double edge_height = 38;
constexpr double tree_margin = 16;
constexpr double legend_width = 84;

constexpr double card_letter_size = 11;
constexpr std::size_t card_columns = 18;

// Of the largest board from the node down.
Box largest_board(const Game& game, const TreeNode& node) {
  const auto [columns, rows] = game.look().size;
  if (columns != 0) {
    const double cell_size = std::clamp(60.0 / std::max(columns, rows),
                                        game.look().ground == Ground::pits ? 18.0 : 11.0, 18.0);
    return {0, 0, columns * cell_size, rows * cell_size};
  }
  const TextCard card(game, node.state, card_columns);
  Box box{0, 0, card.width(card_letter_size), card.height(card_letter_size)};
  for (const TreeNode& child : node.children) {
    const Box below = largest_board(game, child);
    box = {0, 0, std::max(box.width, below.width), std::max(box.height, below.height)};
  }
  return box;
}

// For each level, the sides that choose there. After an extra turn there may be both.
void list_choosers(const TreeNode& node, std::size_t level, std::vector<std::set<Side>>& sides) {
  sides.resize(std::max(sides.size(), level + 1));
  if (!node.children.empty()) sides[level].insert(node.state.to_move);
  for (const TreeNode& child : node.children) list_choosers(child, level + 1, sides);
}

int leaves_of(const TreeNode& node) {
  int leaves = 0;
  for (const TreeNode& child : node.children) leaves += leaves_of(child);
  return std::max(leaves, 1);
}

// Leaves stand side by side, and a parent midway between its first child and its last.
class TreeLayout {
 public:
  // It shows a traced search as it stands after that step, or else the finished tree.
  TreeLayout(const Game& rules, const GameTree& tree, std::optional<int> step)
      : rules_(rules),
        tree_(tree),
        step_(step),
        board_(largest_board(rules, tree.root)),
        column_width_(std::max(board_.width, 54.0) + 16),
        level_height_(name_height + board_.height + value_height + edge_height +
                      (tree.root.windows.empty() ? 0 : 2 * line_height)),

        tree_width_(leaves_of(tree.root) * column_width_) {
    list_choosers(tree.root, 0, choosers_);
  }

  double width() const {
    std::size_t letters = tree_.caption.size();
    for (const std::string& footnote : tree_.footnotes)
      letters = std::max(letters, footnote.size());
    return std::max(legend_width + tree_width_,
                    std::min(6.5 * static_cast<double>(letters), 600.0)) +
           2 * tree_margin;
  }
  double height() const {
    return caption_y() + 24 + 20 * static_cast<double>(tree_.footnotes.size());
  }

  void draw(const Canvas& canvas) const {
    for (int level = 0; level < std::ssize(choosers_); ++level) draw_legend(canvas, level);
    double next_leaf = (width() + legend_width - tree_width_ + column_width_) / 2;
    draw_node(canvas, tree_.root, {}, 0, next_leaf);
    const TextStyle style{13, colours::grey, false, TextStyle::Align::centre,
                          width() - 2 * tree_margin};
    double y = caption_y();
    if (step_) {
      canvas.text({width() / 2, y}, fmt::format("{}. {}", *step_ + 1, tree_.steps[*step_]),
                  {15, colours::ink, true, style.align, style.max_width});
    } else {
      canvas.text({width() / 2, y}, tree_.caption, style);
    }
    for (const std::string& footnote : tree_.footnotes)
      canvas.text({width() / 2, y += 20}, footnote, style);
  }

 private:
  double top_of(int level) const { return tree_margin + level * level_height_; }

  double caption_y() const { return top_of(static_cast<int>(choosers_.size())) - edge_height + 28; }
  bool has_come(int step) const { return !step_ || step <= *step_; }
  // In bold: the chosen line, or during a search the nodes that are open.
  bool stands_out(const TreeNode& node) const {
    return step_ ? node.order != 0 && node.first_step <= *step_ && *step_ <= node.last_step
                 : node.is_chosen;
  }

  void draw_legend(const Canvas& canvas, int level) const {
    const double top = top_of(level);
    const double band = level_height_ - edge_height;
    if (level % 2 == 0) {
      canvas.fill({tree_margin / 2, top - 2, width() - tree_margin, band + 4},
                  {0.955, 0.955, 0.955}, 6);
    }
    // Nothing is backed up into the last level.
    if (choosers_[level].empty()) return;
    const bool is_mixed = choosers_[level].size() > 1;
    const TreeNode sample{.state = {{}, *choosers_[level].begin()}};
    const double middle = top + name_height + board_.height / 2;
    canvas.text({tree_margin, middle - 9},
                is_mixed && tree_.method != TreeOptions::Method::average
                    ? "max, min"
                    : std::string(tree_.rule_at(sample)),
                {15, colours::ink, true, TextStyle::Align::left});
    canvas.text(
        {tree_margin, middle + 10},
        is_mixed ? "either moves" : std::string(side_name(rules_, sample.state.to_move)) + " moves",
        {11, colours::grey, false, TextStyle::Align::left, legend_width - 8});
  }

  // Returns the x of the node's centre.
  double draw_node(const Canvas& canvas, const TreeNode& node, const State& before, int level,
                   double& next_leaf) const {
    std::vector<double> children;
    children.reserve(node.children.size());
    for (const TreeNode& child : node.children) {
      children.push_back(draw_node(canvas, child, node.state, level + 1, next_leaf));
    }
    const double x = children.empty() ? std::exchange(next_leaf, next_leaf + column_width_)
                                      : (children.front() + children.back()) / 2;
    for (std::size_t i = 0; i < children.size(); ++i) {
      const TreeNode& child = node.children[i];
      const bool is_pruned = child.kind == TreeNode::Kind::pruned && has_come(child.first_step);
      const Colour colour = !has_come(child.first_step) ? colours::pale
                            : stands_out(child)         ? colours::ink
                                                        : colours::grey;
      canvas.line({x, top_of(level + 1) - edge_height}, {children[i], top_of(level + 1) - 1},
                  is_pruned ? colours::pale : colour, stands_out(child) ? 3 : 1, is_pruned);
    }
    draw_card(canvas, node, before, {x, top_of(level)}, choosers_[level].size() > 1);
    return x;
  }

  void draw_position(const Canvas& canvas, const TreeNode& node, const State& before,
                     const Box& box) const {
    if (rules_.look().cells.empty())
      return TextCard(rules_, node.state, card_columns).draw(canvas, box, card_letter_size);
    const bool shows_move = node.move && *node.move != pass_move &&
                            node.kind != TreeNode::Kind::pruned && has_come(node.first_step);
    draw_board(canvas, rules_, node.state,
               {rules_.look(), {box.x, box.y}, box.width / rules_.look().size.x}, before,
               shows_move ? std::span(&*node.move, 1) : std::span<const Move>());
  }

  std::string value_label(const TreeNode& node, bool names_rule) const {
    if (node.kind == TreeNode::Kind::pruned) return "pruned";
    const std::string value = has_come(node.last_step) ? node.label : "?";
    if (node.kind == TreeNode::Kind::repeated) return "repeated: " + value;
    return names_rule && !node.children.empty() ? fmt::format("{} {}", tree_.rule_at(node), value)
                                                : value;
  }

  void draw_card(const Canvas& canvas, const TreeNode& node, const State& before, Point top,
                 bool names_rule) const {
    const bool is_pruned = node.kind == TreeNode::Kind::pruned;
    const Box box{top.x - board_.width / 2, top.y + name_height, board_.width, board_.height};
    draw_position(canvas, node, before, box);
    if (!has_come(node.first_step)) return canvas.fill(box.grown(1), colours::white.faded(0.8));
    if (is_pruned) canvas.fill(box.grown(1), Colour{0.9, 0.9, 0.9}.faded(0.78));
    if (stands_out(node)) canvas.outline(box.grown(1), colours::ink, 2.5);

    TextStyle style{11, stands_out(node) ? colours::ink : colours::grey, stands_out(node),
                    TextStyle::Align::centre, column_width_ - 6};
    const std::string order = node.order == 0 ? "" : fmt::format("#{} ", node.order);
    canvas.text({top.x, top.y + 8}, order + (node.move ? edge_label(rules_, node) : ""), style);
    if (!is_pruned) {
      style.size = 14;
      style.colour = colours::ink;
    }
    canvas.text({top.x, top.y + name_height + board_.height + 13}, value_label(node, names_rule),
                style);
    draw_window(canvas, node, {top.x, top.y + name_height + board_.height + value_height + 7});
  }

  // As it was on arrival, or as it is at the step.
  void draw_window(const Canvas& canvas, const TreeNode& node, Point at) const {
    if (node.windows.empty()) return;
    SearchWindow window = node.windows.front().second;
    for (const auto& [step, later] : node.windows) window = step_ >= step ? later : window;
    TextStyle style{12, colours::red, false, TextStyle::Align::centre, column_width_ - 6};
    canvas.text(at, "α " + limit_text(tree_, window.alpha), style);
    style.colour = colours::blue;
    canvas.text({at.x, at.y + line_height - 1}, "β " + limit_text(tree_, window.beta), style);
  }

  const Game& rules_;
  const GameTree& tree_;
  std::optional<int> step_;
  Box board_;
  double column_width_;
  double level_height_;
  std::vector<std::set<Side>> choosers_;
  double tree_width_;
};

}  // namespace

Picture tree_picture(const Game& rules, const GameTree& tree) {
  const auto page = [&](std::optional<int> step) {
    return [layout = TreeLayout(rules, tree, step)](const Canvas& canvas) { layout.draw(canvas); };
  };
  const TreeLayout whole(rules, tree, std::nullopt);
  Picture picture{whole.width(), whole.height(), page(std::nullopt)};
  for (int step = 0; step < std::ssize(tree.steps); ++step)
    picture.earlier_pages.emplace_back(page(step));
  return picture;
}

}  // namespace plybase

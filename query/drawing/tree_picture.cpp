#include "query/drawing/tree_picture.h"

#include <algorithm>
#include <utility>

#include "games/notation/names.h"
#include "query/drawing/board_picture.h"

namespace plybase {
namespace {

// From the top of a level: the move's name, the board, the value, and the edges to the next level.
constexpr double name_height = 18;
constexpr double value_height = 24;
constexpr double edge_height = 38;
constexpr double tree_margin = 16;
constexpr double legend_width = 84;

int leaves_of(const TreeNode& node) {
  int leaves = 0;
  for (const TreeNode& child : node.children) leaves += leaves_of(child);
  return std::max(leaves, 1);
}

int levels_of(const TreeNode& node) {
  int below = 0;
  for (const TreeNode& child : node.children) below = std::max(below, levels_of(child));
  return below + 1;
}

// Leaves stand side by side, and a parent midway between its first child and its last.
class TreeLayout {
 public:
  TreeLayout(const Rules& rules, const GameTree& tree)
      : rules_(rules),
        tree_(tree),
        cell_size_(std::clamp(60.0 / std::max(rules.geometry().width(), rules.geometry().height()),
                              11.0, 18.0)),
        board_height_(rules.geometry().height() * cell_size_),
        column_width_(std::max(rules.geometry().width() * cell_size_, 54.0) + 16),
        level_height_(name_height + board_height_ + value_height + edge_height),
        levels_(levels_of(tree.root)),
        tree_width_(leaves_of(tree.root) * column_width_) {}

  double width() const {
    const double caption_width = 6.5 * static_cast<double>(tree_.caption.size());
    return std::max(legend_width + tree_width_, std::min(caption_width, 600.0)) + 2 * tree_margin;
  }
  double height() const { return top_of(levels_) - edge_height + 52; }

  void draw(const Canvas& canvas) const {
    TreeNode sample;
    sample.state = tree_.root.state;
    for (int level = 0; level < levels_; ++level) {
      draw_legend(canvas, sample, level);
      sample.state.to_move = other(sample.state.to_move);
    }
    double next_leaf = (width() + legend_width - tree_width_ + column_width_) / 2;
    draw_node(canvas, tree_.root, 0, next_leaf);
    canvas.text({width() / 2, height() - 24}, tree_.caption,
                {13, colours::grey, false, TextStyle::Align::centre, width() - 2 * tree_margin});
  }

 private:
  double top_of(int level) const { return tree_margin + level * level_height_; }

  void draw_legend(const Canvas& canvas, const TreeNode& sample, int level) const {
    const double top = top_of(level);
    const double band = level_height_ - edge_height;
    if (level % 2 == 0) {
      canvas.fill({tree_margin / 2, top - 2, width() - tree_margin, band + 4},
                  {0.955, 0.955, 0.955}, 6);
    }
    // Nothing is backed up into the last level.
    if (level == levels_ - 1) return;
    const double middle = top + name_height + board_height_ / 2;
    canvas.text({tree_margin, middle - 9}, std::string(tree_.rule_at(sample)),
                {15, colours::ink, true, TextStyle::Align::left});
    canvas.text({tree_margin, middle + 10},
                std::string(side_name(rules_, sample.state.to_move)) + " moves",
                {11, colours::grey, false, TextStyle::Align::left, legend_width - 8});
  }

  // Returns the x of the node's centre.
  double draw_node(const Canvas& canvas, const TreeNode& node, int level, double& next_leaf) const {
    std::vector<double> children;
    children.reserve(node.children.size());
    for (const TreeNode& child : node.children) {
      children.push_back(draw_node(canvas, child, level + 1, next_leaf));
    }
    const double x = children.empty() ? std::exchange(next_leaf, next_leaf + column_width_)
                                      : (children.front() + children.back()) / 2;
    for (std::size_t i = 0; i < children.size(); ++i) {
      const TreeNode& child = node.children[i];
      const bool is_pruned = child.kind == TreeNode::Kind::pruned;
      const Colour colour = child.is_chosen ? colours::ink : colours::grey;
      canvas.line({x, top_of(level + 1) - edge_height}, {children[i], top_of(level + 1) - 1},
                  is_pruned ? colours::pale : colour, child.is_chosen ? 3 : 1, is_pruned);
    }
    draw_card(canvas, node, {x, top_of(level)});
    return x;
  }

  void draw_card(const Canvas& canvas, const TreeNode& node, Point top) const {
    const Geometry& board = rules_.geometry();
    const bool is_pruned = node.kind == TreeNode::Kind::pruned;
    const BoardPlace place{
        board, {top.x - board.width() * cell_size_ / 2, top.y + name_height}, cell_size_};
    const bool was_placed = node.move && *node.move != pass_move;
    draw_board(canvas, rules_, node.state, place, was_placed && !is_pruned ? bit(*node.move) : 0);
    if (is_pruned) canvas.fill(place.box().grown(1), Colour{0.9, 0.9, 0.9}.faded(0.78));
    if (node.is_chosen) canvas.outline(place.box().grown(1), colours::ink, 2.5);

    TextStyle style{11, node.is_chosen ? colours::ink : colours::grey, node.is_chosen,
                    TextStyle::Align::centre, column_width_ - 6};
    if (node.move) canvas.text({top.x, top.y + 8}, move_name(board, *node.move), style);
    if (!is_pruned) {
      style.size = 14;
      style.colour = colours::ink;
    }
    canvas.text({top.x, top.y + name_height + board_height_ + 13},
                is_pruned ? "pruned" : node.label, style);
  }

  const Rules& rules_;
  const GameTree& tree_;
  double cell_size_;
  double board_height_;
  double column_width_;
  double level_height_;
  int levels_;
  double tree_width_;
};

}  // namespace

Picture tree_picture(const Rules& rules, const GameTree& tree) {
  const TreeLayout layout(rules, tree);
  return {layout.width(), layout.height(), [layout](const Canvas& canvas) { layout.draw(canvas); }};
}

}  // namespace plybase

// The game tree below a position, or its size.
#pragma once

#include "commands/request.h"
#include "search/game_tree.h"
#include "search/tree_size.h"

namespace plybase {

constexpr std::size_t max_written_nodes = 20'000;

// What the form in which a tree is to be written can hold, and what it costs.
struct TreeForm {
  std::size_t max_leaves = max_written_nodes;
  // Measured, with the JSON that is made of it.
  std::uint64_t bytes_per_node = 2500;
};

struct TreeReport {
  Located position;
  // With the option `count`, in the place of the tree.
  std::optional<TreeSize> size;
  GameTree tree;
  std::unique_ptr<MemoryClaim> room_for_writing = std::make_unique<MemoryClaim>();
};

TreeReport tree(Request& request, TreeForm form = {});
Json tree_json(const TreeReport& report);

std::string_view kind_name(TreeNode::Kind kind);

}  // namespace plybase

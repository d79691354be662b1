// A user's game as it is listed, position by position and in any order.
#pragma once

#include <optional>

#include "base/memory_budget.h"
#include "builder/graph/texts.h"

namespace plybase {

struct ListedGraph {
  std::string name;
  std::string description;
  // In the order of the listing, so the start is position 0.
  MoveGraph graph;
  TextList move_names;
  // The number of each move's name.
  LargeVector<std::uint32_t> names;
  // Boards are numbered as they are first mentioned.
  TextList boards;
  LargeVector<std::uint32_t> board_numbers;
  // Empty for a position that has none, and none at all past the last that has one.
  TextList texts;

  std::string_view board(Node node) const { return boards[board_numbers[node]]; }
  std::string_view text(Node node) const { return node < texts.size() ? texts[node] : ""; }
};

// Positions on their way into a listing. They refer to the text that was read.
struct ListedPositions {
  struct One {
    std::size_t line;
    Side to_move;
    int result;
    std::uint32_t moves;
    std::string_view text;
  };

  std::vector<One> positions;
  std::vector<std::string_view> boards;
  // These two are for all their moves in turn, unless those come as numbers.
  std::vector<std::string_view> move_names;
  std::vector<std::string_view> next_boards;
};

// All of it throws InputError.
class GraphListing {
 public:
  // `place(line)` begins a message about that line, or for 0 about the whole source.
  GraphListing(std::string name, std::string description,
               std::function<std::string(std::size_t line)> place);

  void add(const ListedPositions& batch);
  // For a source that lists positions in the order in which it has first met them, and so can
  // number them and the names itself. `batch` has the names that are new.
  void add(const ListedPositions& batch, std::span<const std::uint32_t> names,
           std::span<const Node> children);
  std::uint64_t positions() const { return listed_.graph.size(); }
  // Throws LimitError unless what there is so far can be solved within the bound on memory, and can
  // be read beside `others_bytes`.
  void claim_memory(MemoryClaim& claim, std::uint64_t others_bytes) const;

  ListedGraph finish();

 private:
  void add_positions(const ListedPositions& batch, std::span<const std::uint32_t> names,
                     std::span<const Node> children);
  void check_names(const ListedPositions::One& position, std::span<const std::uint32_t> names);
  bool is_listed_so(Node node, const ListedPositions::One& position,
                    std::span<const std::uint32_t> names, std::span<const Node> children) const;

  ListedGraph listed_;
  std::function<std::string(std::size_t)> place_;
  TextIndex boards_;
  TextIndex names_;
  // By the number of its board. Until finish(), the graph's children are such numbers too.
  LargeVector<Node> node_of_board_;
  // Our numbers for the names that a source has numbered.
  std::vector<std::uint32_t> sources_names_;
  // By name: the last position, counted from 1, that had such a move.
  LargeVector<std::uint64_t> last_use_;
  std::uint64_t checked_ = 0;
};

}  // namespace plybase

// The rows of a graph's positions and names, for their reader and their writer alike.
#pragma once

#include "games/values.h"
#include "schema/graph_table.h"
#include "schema/hash.h"

namespace plybase {

// A row of `graph_position_rows`. Positions are numbered in the order of their boards' bytes.
struct GraphPosition {
  struct Link {
    std::uint32_t name;
    Node child;
  };

  Node id = 0;
  std::string board;
  Side to_move = Side::first;
  // The fewest moves from the start, and the position before it on such a way.
  int stage = 0;
  Node parent = 0;
  Values values;
  std::vector<Link> moves;
  std::optional<std::string> text;
};

class GraphCoding {
 public:
  explicit GraphCoding(const GraphInfo& graph);

  std::int64_t row_id(Node id) const { return first_row_ + id; }
  void write_moves(const GraphPosition& position, std::string& digits) const;
  // False unless the digits are whole moves, with names and children that the game has.
  bool read_moves(std::string_view digits, GraphPosition& position) const;

  // Of what belongs to the rules, and of the whole row.
  std::uint64_t rules_hash(const GraphPosition& position, std::string_view moves);
  std::uint64_t checksum(const GraphPosition& position, std::uint64_t rules_hash);
  std::uint64_t name_checksum(std::uint64_t name_id, std::string_view name);

 private:
  std::int64_t first_row_;
  std::uint64_t seed_;
  std::uint64_t names_;
  std::uint64_t positions_;
  std::size_t name_digits_;
  std::size_t id_digits_;
  Hasher hasher_;
};

}  // namespace plybase

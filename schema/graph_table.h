// The table `graph_rows`: the games that a file holds as graphs.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "games/graph_rules.h"
#include "games/move_graph.h"
#include "schema/format.h"
#include "schema/sql.h"

namespace plybase {

constexpr std::array<std::string_view, 4> graph_tables = {"graph_rows", "graph_blocks",
                                                          "graph_name_rows", "graph_position_rows"};

struct GraphInfo {
  std::int64_t id = 0;
  std::string name;
  std::string description;
  bool has_random_values = true;
  std::uint64_t positions = 0;
  std::uint64_t moves = 0;
  std::uint64_t move_names = 0;
  // If every move is named by a whole number, which is then its action.
  std::optional<int> highest_number;
  int max_score = 1;
  int last_stage = 0;
  bool has_cycles = false;
  Node start = 0;
  std::string start_board;
  // Of the boards, sides, moves and results alone.
  std::uint64_t rules_digest = 0;
  std::string digest;

  // The rest is for a game whose rules Plybase has. Its classes are in blocks, and its positions
  // and moves are only for the views, so a packed game has none. As Game::identity().
  std::string rules_text;
  // Null for a user's graph, and for a game of a later release.
  SharedGraphRules rules;
  // In a user's graph, each position is one.
  std::uint64_t classes = 0;
  std::uint64_t classes_digest = 0;
  // A book has the scores alone, of the classes up to so many moves from the start.
  std::optional<int> book;

  Layout layout() const { return positions == 0 ? Layout::packed : Layout::rows; }

  std::string_view values_name() const {
    return has_random_values ? "all" : book ? "score" : "minimax";
  }
  // Seeds the game's checksums, so that one game's rows never pass for another's.
  std::uint64_t seed() const;
  // What `digest` must be, from the chain of all its rows' checksums.
  std::string digest_with(std::uint64_t rows_digest) const;
  std::uint64_t checksum() const;
  // As Game::identity().
  std::string identity() const;
};

// None in a file of format 1. Checks each against its checksum.
std::vector<GraphInfo> read_graphs(const Connection& connection);
// Comes last, after the game's other rows: a game that has this row is complete.
void write_graph_entry(const Connection& connection, const GraphInfo& graph);
void delete_graph(const Connection& connection, std::int64_t game_id);
// Throws SystemError if the file has another game of that name.
void check_can_store(const Connection& connection, const GraphInfo& graph);
// As copy_game(). It brings the file to format 2.
void copy_graph(const Connection& connection, const std::string& source, const GraphInfo& graph);

}  // namespace plybase

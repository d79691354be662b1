// The line games that are more than placements: the morris games, whose few pieces move once all
// are placed, and those with a start of their own or with other aims for each side.
#pragma once

#include "games/graph_rules.h"
#include "games/line_game.h"

namespace plybase {

// What a side does once all of its pieces are placed.
enum class Movement { none, slide, king, jump, vanish };
constexpr std::array<std::string_view, 5> movement_names = {"", "slide", "king", "jump", "vanish"};

struct MorrisSpec : LineGameSpec {
  int pieces = 0;
  Movement then = Movement::none;
  // Pairs of cells.
  std::vector<Bits> links;
  // Empty for an empty board.
  Contents start;
  // Those that count for the first player alone, and for the second.
  std::array<std::vector<Bits>, 2> own_lines;
  std::optional<Side> wins_full_board;
  // For a built-in game: its title, and its further lines in words.
  std::string title;
  std::string shapes;

  // Then it is an ordinary line game.
  bool is_plain() const {
    return then == Movement::none && start.empty() && own_lines[0].empty() &&
           own_lines[1].empty() && !wins_full_board;
  }
};

// Throws InputError for keys that do not go together.
std::unique_ptr<Game> make_morris(const MorrisSpec& spec);
// Each side has as many pieces as make a line.
std::unique_ptr<Game> make_vanishing(const LineGameSpec& lines);
// Where a piece may go from each cell, if that is free.
std::vector<Bits> steps_of(const MorrisSpec& spec);
// All but the rules of play.
GraphRules::Traits morris_traits(const MorrisSpec& spec);

}  // namespace plybase

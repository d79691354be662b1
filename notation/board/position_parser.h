// The second half of reading a position: what the marks mean in a given game, who is to move, and
// whether the result can arise. docs/notation.md lists the forms.
#pragma once

#include <string>

#include "games/rules.h"
#include "notation/board/board_scan.h"

namespace plybase {

struct ParsedState {
  State state;
  // What was assumed, if anything, for the user to see.
  std::string note;
  // On a board of marks of which either may begin: the one that did, or that was taken to.
  std::optional<char32_t> first_mark;
  bool first_is_assumed = false;
  // No side was given, and the board allows either.
  bool side_is_guessed = false;
};

// Throws InputError for anything but a possible position of this game.
ParsedState interpret(const Rules& rules, BoardScan scan);

// Both halves at once. `side` is for a side that comes apart from the board, as in a CSV column.
ParsedState parse_state(const Rules& rules, std::string_view text, std::string_view side = {},
                        std::optional<char32_t> usual_first = std::nullopt,
                        Dialect dialect = Dialect::plybase);

// From a digit a cell, as arrays hold a board. `to_move` is 1 or 2, or 0 where the board tells.
State state_of_digits(const Rules& rules, const std::uint8_t* cells, int to_move);

// Adds a side that comes apart from the board.
void set_side(BoardScan& scan, std::string_view side);

// Throws InputError for a character that is no cell in any game.
void refuse_unknown_marks(const BoardScan& scan);

// What to add to a message about a wrong number of cells.
std::string size_hint(const BoardScan& scan, int cells_needed);

}  // namespace plybase

// The second half of reading a position: what the marks mean in a given game, who is to move, and
// whether the result can arise. docs/notation.md lists the forms.
#pragma once

#include <string>

#include "base/errors.h"
#include "games/rules.h"
#include "notation/board/board_scan.h"

namespace plybase {

// A board that was read, but that no game can reach.
class ImpossiblePosition : public InputError {
 public:
  using InputError::InputError;
};

// What the other boards of a file say about who began.
struct Beginner {
  // The mark that begins where a board cannot tell.
  std::optional<char32_t> usual_mark;
  // As with letters, either of two numbers may have begun.
  bool may_be_either_number = false;
};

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

// Throws InputError for a character that is no cell in any game, or for rows of several lengths.
void check_marks_and_rows(const BoardScan& scan);
// The same, and for another number of cells than the game has.
void check_cells(const Rules& rules, const BoardScan& scan);
// After check_cells(). Throws InputError for anything but a possible position of this game.
ParsedState interpret(const Rules& rules, BoardScan scan, const Beginner& beginner = {});

// From a digit a cell, as arrays hold a board. `to_move` is 1 or 2, or 0 where the board tells.
State state_of_digits(const Rules& rules, const std::uint8_t* cells, int to_move);

// Adds a side that comes apart from the board.
void set_side(BoardScan& scan, std::string_view side);

// Whether it could be a board of some game, with at least so many cells.
bool looks_like_position(std::string_view text, std::size_t least_cells = 8);

// What to add to a message about a wrong number of cells.
std::string size_hint(const BoardScan& scan, int cells_needed);

}  // namespace plybase

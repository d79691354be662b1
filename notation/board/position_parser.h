// The second half of reading a board: what the marks mean in a given game, who is to move, and
// whether the result can arise. docs/notation.md lists the forms.
#pragma once

#include "notation/board/board_scan.h"
#include "notation/located.h"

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

// For a scan with as many cells as `located.game` has. It sets `start`, and what was assumed.
// Throws InputError for anything but a possible position.
void interpret(BoardScan scan, const Beginner& beginner, Located& located);

// From a digit a cell, as arrays hold a board. `to_move` is 1 or 2, or 0 where the board tells.
State state_of_digits(const Rules& rules, const std::uint8_t* cells, int to_move);

// A side on its own, such as "2", "x" or "White", as a symbol. It is 0 for any other text.
char side_named(std::string_view typed);
// The same, but it throws InputError.
char scan_side(std::string_view typed);
// Adds a side that comes apart from the board. Throws InputError.
void set_side(BoardScan& scan, std::string_view side);

}  // namespace plybase

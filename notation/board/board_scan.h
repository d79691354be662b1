// The first half of reading a board: each way in which a text may be a run of cells, before the
// game is known. position_parser.h gives the marks their meaning.
#pragma once

#include <cstdint>

#include "notation/grammar/grammar.h"

namespace plybase {

constexpr std::size_t max_position_bytes = 16384;

// One reading.
struct BoardScan {
  // A symbol for each cell, and where it was typed.
  std::string cells;
  std::vector<int> places;
  // The length of the rows, or 0 if the text does not show it.
  int width = 0;
  // A symbol for each time that the side is given.
  std::string sides;
  // Its last word was taken for something else than a cell, which may be a side that nothing
  // confirms.
  bool is_shortened = false;
  bool side_follows_cells = false;
  bool side_is_joined = false;
  // The row and the column of each move that a caption lists as valid.
  bool lists_moves = false;
  std::vector<int> listed_moves;
  // What was passed over: a data set's class, and the scores of an OBF line.
  bool had_label = false;
  bool had_scores = false;
  // Why this is no board of any game, if so.
  std::string fault;

  // What a dialect adds. The mark that must have begun:
  std::optional<char32_t> stated_first;
  bool is_from_planes = false;
  // The board is from the mover's view, and its side was made up.
  bool is_for_either_side = false;

  // Of the first 64 cells, those that have this symbol.
  std::uint64_t cells_with(char symbol) const;
};

// At least one, with those that have a fault last. Throws InputError.
std::vector<BoardScan> scan_board(std::string_view text);

// Its first step. It blanks out titles, captions, the line on who moves and the annotations of an
// OBF line, and gives a scan without cells that has what they say.
BoardScan take_remarks(std::string& symbols);

// "black to move", "black (x) to play", "white's turn" or "next move: black".
struct SidePhrase {
  char side;
  std::size_t begin;
  std::size_t end;
};
std::optional<SidePhrase> find_side_phrase(std::string_view line);

// Whether it could be a board of some game, with at least so many cells.
bool looks_like_position(std::string_view text, std::size_t least_cells = 8);

// Whether it is what a spreadsheet saves for one, such as #N/A.
bool is_failed_formula(std::string_view cell);

}  // namespace plybase

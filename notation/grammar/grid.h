// A board as people type it and programs draw it. All these functions take symbols.
#pragma once

#include "notation/grammar/symbols.h"
#include "notation/grammar/text_tree.h"

namespace plybase {

// A list of rows, each a list of words. An empty cell between bars or commas is an empty word.
// Rulings are left out, but labels and frames stay.
TextTree parse_grid(std::string_view text);
// The same where each character is a cell, as in "xx oo    " and "xx |oo |   ".
TextTree parse_grid_of_blanks(std::string_view text);
// Whether that is a reading at all. It also takes text as it was typed.
bool may_have_blanks_for_cells(std::string_view text);

// "a b c", "0 1 2" or "1 2 3".
bool is_column_labels(std::vector<std::string_view> words);
// It has nothing but the characters that lines are drawn with.
bool may_be_ruling(std::string_view line);

// "black to move", "black (x) to play", "white's turn" or "next move: black".
struct SidePhrase {
  char side;
  std::size_t begin;
  std::size_t end;
};
std::optional<SidePhrase> find_side_phrase(std::string_view line);

}  // namespace plybase

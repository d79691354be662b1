// The many ways to write one cell or one side, each brought to one ASCII symbol.
#pragma once

#include "base/text.h"

namespace plybase {

// A symbol is one of these, or else what was typed, in lower case.
namespace mark {
constexpr char empty = '.';
constexpr char blocked = '#';
constexpr char minus_one = 'M';
constexpr char circle = 'O';
constexpr char cross = 'X';
constexpr char disc = 'D';
// Sides named by a word, which hold for any alphabet.
constexpr char first = 'F';
constexpr char second = 'S';
// Those that are a cell in some game.
constexpr std::string_view cells = ".#012Mxo*bwryOXD";
}  // namespace mark

// Text with a symbol for each letter. Box drawing becomes | and =.
struct Symbols {
  // Throws InputError.
  explicit Symbols(std::string_view typed);

  std::string text;
  std::vector<Letter> letters;
};

// These two take a word of symbols, and give 0 if it is no such thing.
// One cell, as in "x", "-1", "0." or "none".
char cell_symbol(std::string_view word);
// The same, or a word such as "black".
char side_symbol(std::string_view word);
// For a message.
std::string quote_symbol(char symbol);

// The parts between separators. Empty ones are left out unless `keep_empty`.
std::vector<std::string_view> cut(std::string_view text, std::string_view separators,
                                  bool keep_empty = false);
inline bool has_any(std::string_view text, std::string_view set) {
  return text.find_first_of(set) != std::string_view::npos;
}
inline bool has_only(std::string_view text, std::string_view set) {
  return text.find_first_not_of(set) == std::string_view::npos;
}

}  // namespace plybase

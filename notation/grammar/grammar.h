// The three things that users bring, each with one tokenizer, and the one tree that they are parsed
// into. All meaning is given to that tree.
#pragma once

#include "notation/grammar/symbols.h"

namespace plybase {

// It refers to the text that it was parsed from.
struct TextTree {
  enum Kind { word, string, list, map };

  Kind kind = word;
  // As it is written. A string's is what stands between its quotation marks.
  std::string_view text;
  std::vector<TextTree> items;
  // A map has one for each item.
  std::vector<TextTree> keys;
  bool has_escapes = false;

  bool is_leaf() const { return kind == word || kind == string; }
  bool is_nan() const { return kind == word && (text == "NaN" || text == "nan"); }
  bool is_null() const { return kind == word && (text == "null" || text == "None"); }
  // Null if there is no such key.
  const TextTree& operator[](std::string_view key) const;
  // A leaf's characters, or text that is parsed into the same tree.
  std::string str() const;
};

// These read a value as JSON, Python or NumPy prints it, and throw InputError. A call such as
// array([1, 2], dtype=int8) stands for its argument. The first takes one value off the text, and
// the second makes a list of all that it has.
TextTree take_value(std::string_view& text);
TextTree parse_values(std::string_view text);

// A table's row, whose cells are the tree's strings. Nothing if it ends inside a quoted cell. A row
// of several lines must also be well formed, or a stray quotation mark would swallow the rows after
// it. A blank as the separator stands for any run of blanks.
enum class Blanks { trimmed, kept };
std::optional<std::vector<std::string>> cells_of(std::string_view row, char separator,
                                                 Blanks blanks = Blanks::trimmed);

// A grid of symbols, as a list of rows of words. An empty cell between bars or commas is an empty
// word. Rulings are left out, but labels and frames stay.
TextTree parse_grid(std::string_view text);
// The same where each character is a cell, as in "xx oo    " and "xx |oo |   ".
TextTree parse_grid_of_blanks(std::string_view text);
// Whether that is a reading at all. It also takes text as it was typed.
bool may_have_blanks_for_cells(std::string_view text);
// "a b c", "0 1 2" or "1 2 3".
bool is_column_labels(std::vector<std::string_view> words);
inline bool may_be_ruling(std::string_view line) {
  return has_only(line, " \t-+=_|:");
}

}  // namespace plybase

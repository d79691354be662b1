// The one tree that printed values, tables and grids are parsed into. All meaning is given to it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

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

}  // namespace plybase

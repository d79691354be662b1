// The many ways to write one cell or one side, each brought to a single symbol.
#pragma once

#include <optional>

#include "notation/board/letters.h"

namespace plybase {

// The `folded` character of a cell is one of these, or whatever else was typed.
namespace mark {
constexpr char32_t empty = '.';
constexpr char32_t blocked = '#';
constexpr char32_t minus_one = 'M';
constexpr char32_t circle = U'○';
constexpr char32_t cross = U'×';
constexpr char32_t disc = U'●';
// Sides named by a word, which hold for any alphabet.
constexpr char32_t first = 'F';
constexpr char32_t second = 'S';
}  // namespace mark

// One letter that stands for the whole text. For an empty text its place is 0.
Letter meaning(char32_t symbol, Text text);
// Characters that look alike become one.
Letter unified(Letter letter);
// A number as an array prints it: 1, -1, 0., -0.0, null.
std::optional<Letter> array_number(Text text);
// "black", "second".
std::optional<Letter> side_word(Text text);
// Any of the three above.
std::optional<Letter> as_side(Text text);
// A side on its own: "2", "x", "White". Throws InputError.
Letter scan_side(std::string_view text);

}  // namespace plybase

// Cutting up text that has been read into letters, which remember their places.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace plybase {

using Text = std::span<const Letter>;

bool is_one_of(char32_t character, std::u32string_view set);
// Whether any letter is in the set.
bool contains(Text text, std::u32string_view set);
// The folded letters, in UTF-8.
std::string spelled(Text text);
Text stripped(Text text, std::u32string_view set = U" \t\r\n");
// The parts between separators. Blank ones are left out unless `keep_empty`.
std::vector<Text> cut(Text text, std::u32string_view separators, bool keep_empty = false);

}  // namespace plybase

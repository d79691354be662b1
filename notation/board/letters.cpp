#include "notation/board/letters.h"

#include <algorithm>

namespace plybase {

bool is_one_of(char32_t character, std::u32string_view set) {
  return set.find(character) != std::u32string_view::npos;
}

bool contains(Text text, std::u32string_view set) {
  return std::ranges::any_of(text, [&](const Letter& at) { return is_one_of(at.folded, set); });
}

std::string spelled(Text text) {
  std::string result;
  for (const Letter& letter : text) result += to_utf8(letter.folded);
  return result;
}

Text stripped(Text text, std::u32string_view set) {
  while (!text.empty() && is_one_of(text.front().folded, set)) text = text.subspan(1);
  while (!text.empty() && is_one_of(text.back().folded, set)) text = text.first(text.size() - 1);
  return text;
}

std::vector<Text> cut(Text text, std::u32string_view separators, bool keep_empty) {
  std::vector<Text> parts;
  for (std::size_t begin = 0, at = 0; at <= text.size(); ++at) {
    if (at < text.size() && !is_one_of(text[at].folded, separators)) continue;
    const Text part = text.subspan(begin, at - begin);
    if (keep_empty || !stripped(part).empty()) parts.push_back(part);
    begin = at + 1;
  }
  return parts;
}

}  // namespace plybase

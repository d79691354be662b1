#include "notation/board/marks.h"

#include <array>
#include <utility>

#include "base/errors.h"

namespace plybase {

Letter meaning(char32_t symbol, Text text) {
  return text.empty() ? Letter{symbol, ' ', 0} : Letter{symbol, text[0].typed, text[0].place};
}

Letter unified(Letter letter) {
  constexpr std::array<std::pair<std::u32string_view, char32_t>, 4> lookalikes = {{
      {U".-_+・·□☐⬜ー", mark::empty},
      {U"○〇◯⭕⚪", mark::circle},
      {U"×✕☓✖✗✘❌", mark::cross},
      {U"●⚫⬤", mark::disc},
  }};
  for (const auto& [set, symbol] : lookalikes) {
    if (is_one_of(letter.folded, set)) letter.folded = symbol;
  }
  return letter;
}

std::optional<Letter> side_word(Text text) {
  constexpr std::array<std::pair<std::string_view, char32_t>, 14> words = {{
      {"first", mark::first},
      {"black", 'b'},
      {"黒", 'b'},
      {"黒番", 'b'},
      {"先手", mark::first},
      {"second", mark::second},
      {"white", 'w'},
      {"白", 'w'},
      {"白番", 'w'},
      {"後手", mark::second},
      {"red", 'r'},
      {"yellow", 'y'},
      {"1.0", '1'},
      {"2.0", '2'},
  }};
  if (text.size() > 6) return std::nullopt;
  const std::string word = spelled(text);
  for (const auto& [known, symbol] : words) {
    if (word == known) return meaning(symbol, text);
  }
  return std::nullopt;
}

std::optional<Letter> array_number(Text text) {
  std::string word = spelled(text);
  if (word.starts_with("+1")) word.erase(0, 1);
  const std::size_t digit = word.starts_with('-') ? 1 : 0;
  const bool one_digit =
      word.size() == digit + 1 ||
      (word.size() > digit && (word[digit + 1] == '.' || word.substr(digit + 1) == "e+00"));
  const auto value = one_digit ? parse_real(word) : std::nullopt;
  if (word == "null" || word == "none") return meaning(mark::empty, text);
  if (value == -1.0) return meaning(mark::minus_one, text);
  for (const char32_t known : {U'0', U'1', U'2'}) {
    if (value == static_cast<double>(known - '0')) return meaning(known, text);
  }
  return std::nullopt;
}

std::optional<Letter> as_side(Text text) {
  if (const auto word = side_word(text)) return word;
  if (text.size() == 1) return unified(text[0]);
  return array_number(text);
}

Letter scan_side(std::string_view text) {
  const std::vector<Letter> letters = letters_of(trim(text));
  const auto side = as_side(letters);
  if (!side) throw InputError("{} is not a side; use 1 or 2", quote(text));
  return *side;
}

}  // namespace plybase

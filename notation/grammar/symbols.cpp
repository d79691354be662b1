#include "notation/grammar/symbols.h"

#include <array>
#include <utility>

namespace plybase {
namespace {

// A message shows the first of each. A word of two characters counts by its first.
constexpr std::array<std::pair<std::u32string_view, char>, 10> lookalikes = {{
    {U".・·□☐⬜ー", mark::empty},
    {U"○〇◯⭕⚪", mark::circle},
    {U"×✕☓✖✗✘❌", mark::cross},
    {U"●⚫⬤", mark::disc},
    {U"b黒", 'b'},
    {U"w白", 'w'},
    {U"1先", mark::first},
    {U"2後", mark::second},
    {U" 手番", ' '},
    {U"|│┃║╎┆┊", '|'},
}};

char lookalike_of(char32_t character) {
  for (const auto& [set, symbol] : lookalikes) {
    if (set.find(character) != std::u32string_view::npos) return symbol;
  }
  return character >= U'─' && character <= U'╿' ? '=' : '?';
}

}  // namespace

Symbols::Symbols(std::string_view typed) : letters(letters_of(typed)) {
  text.reserve(letters.size());
  for (const Letter& letter : letters)
    text += letter.folded < 128 ? static_cast<char>(letter.folded) : lookalike_of(letter.folded);
}

char cell_symbol(std::string_view word) {
  if (word.empty() || word == " " || word == "-" || word == "_" || word == "+" || word == "e")
    return mark::empty;
  if (word.size() == 1) return word[0];
  if (word == "null" || word == "none") return mark::empty;
  // A run of cells such as 001 is no number.
  const std::string_view after_digit = word.substr(word[0] == '-' || word[0] == '+' ? 2 : 1);
  if (!after_digit.empty() && after_digit[0] != '.' && after_digit != "e+00") return 0;
  const std::optional<double> number = parse_real(word);
  if (number == -1.0) return mark::minus_one;
  return number == 0.0 ? '0' : number == 1.0 ? '1' : number == 2.0 ? '2' : '\0';
}

char side_symbol(std::string_view word) {
  if (word == "first" || word == "second") return word == "first" ? mark::first : mark::second;
  for (const std::string_view colour : {"black", "white", "red", "yellow", "blue"}) {
    if (word == colour) return word[0];
  }
  return cell_symbol(word);
}

std::string quote_symbol(char symbol) {
  for (const auto& [set, known] : lookalikes) {
    if (symbol == known) return quote(to_utf8(set[0]));
  }
  return symbol == mark::minus_one ? "'-1'" : quote({&symbol, 1});
}

std::vector<std::string_view> cut(std::string_view text, std::string_view separators,
                                  bool keep_empty) {
  std::vector<std::string_view> parts;
  // A table is several times quicker than find_first_of().
  std::array<bool, 256> separates{};
  for (const unsigned char separator : separators) separates[separator] = true;
  parts.reserve(4);
  for (std::size_t at = 0, end = 0; end <= text.size(); ++end) {
    if (end < text.size() && !separates[static_cast<unsigned char>(text[end])]) continue;
    if (keep_empty || end > at) parts.push_back(text.substr(at, end - at));
    at = end + 1;
  }
  return parts;
}

}  // namespace plybase

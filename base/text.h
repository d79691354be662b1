// Small helpers for text that people have typed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plybase {

// One character in the form that parsers compare: full-width forms narrowed, letters in lower case,
// dashes and spaces of any kind as '-' and ' ', invisible marks dropped.
struct Letter {
  char32_t folded;
  char32_t typed;
  // Counted from 1 in the text as typed.
  int place;
};

// Throws InputError if the text is not UTF-8.
std::vector<Letter> letters_of(std::string_view text);
std::string fold(std::string_view text);
std::string to_utf8(char32_t character);

// With control characters, noncharacters and bytes that are not UTF-8 written as escapes.
std::string printable(std::string_view text);
// The same for each line of a user's text, without the empty ones at its end.
std::vector<std::string> printable_lines(std::string_view text);
// The same, shortened and in quotation marks, for a message.
std::string quote(std::string_view text);

std::string_view trim(std::string_view text);
// Always gives at least one part.
std::vector<std::string> split(std::string_view text, char separator);
// The parts between runs of any of the separators.
std::vector<std::string> words_of(std::string_view text, std::string_view separators = " \t");
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

// The whole text must be the number.
std::optional<int> parse_integer(std::string_view text);
// The same within bounds. Throws InputError.
int integer_in(std::string_view text, int least, int most);
// A finite number.
std::optional<double> parse_real(std::string_view text);

// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);
// "1 move", "2 moves".
std::string counted(std::uint64_t number, std::string_view noun);

// The known word that `word` is most likely a misspelling of.
std::optional<std::string> nearest_word(std::string_view word,
                                        const std::vector<std::string>& known);

// "+2", "0", "-8".
std::string signed_integer(int value);
// "+0.42"; never "-0.00".
std::string signed_decimal(double value);

}  // namespace plybase

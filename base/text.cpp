#include "base/text.h"

#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <charconv>
#include <cmath>
#include <numeric>

#include "base/errors.h"
#include "base/platform.h"

namespace plybase {
namespace {

// The length in bytes of the first character, or a negative number if it is not UTF-8.
utf8proc_ssize_t read_character(std::string_view text, utf8proc_int32_t& character) {
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                          &character);
}

// Unicode keeps these for a program's own use, and Cairo and XML refuse them.
bool is_noncharacter(utf8proc_int32_t character) {
  return (character & 0xFFFE) == 0xFFFE || (character >= 0xFDD0 && character <= 0xFDEF);
}

void add_folded(utf8proc_int32_t typed, int place, std::vector<Letter>& letters) {
  std::array<utf8proc_int32_t, 32> parts{};
  const auto options = static_cast<utf8proc_option_t>(
      UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_LUMP);
  const auto size = utf8proc_decompose_char(typed, parts.data(), parts.size(), options, nullptr);
  for (utf8proc_ssize_t i = 0; i < std::min(size, std::ssize(parts)); ++i) {
    letters.push_back({static_cast<char32_t>(parts[i]), static_cast<char32_t>(typed), place});
  }
}

std::string_view without_plus(std::string_view number) {
  return number.substr(number.starts_with('+') && !number.starts_with("+-") ? 1 : 0);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::vector<Letter> letters_of(std::string_view text) {
  std::vector<Letter> letters;
  letters.reserve(text.size());
  for (int place = 1; !text.empty(); ++place) {
    const char32_t byte = static_cast<unsigned char>(text.front());
    if (byte < 128) {
      letters.push_back({byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte, byte, place});
      text.remove_prefix(1);
      continue;
    }
    utf8proc_int32_t character = 0;
    const auto length = read_character(text, character);
    if (length <= 0) throw InputError("character {} is not UTF-8; save the text as UTF-8", place);
    add_folded(character, place, letters);
    text.remove_prefix(length);
  }
  return letters;
}

std::string fold(std::string_view text) {
  std::string folded;
  for (const Letter& letter : letters_of(text)) folded += to_utf8(letter.folded);
  return folded;
}

std::string to_utf8(char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  return {bytes.begin(), bytes.begin() + length};
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    auto length = read_character(text, character);
    if (length <= 0 || utf8proc_category(character) == UTF8PROC_CATEGORY_CC ||
        is_noncharacter(character)) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
      length = 1;
    } else {
      shown += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return shown;
}

std::vector<std::string> printable_lines(std::string_view text) {
  std::vector<std::string> lines = split(replace_all(std::string(text), "\r\n", "\n"), '\n');
  while (lines.size() > 1 && lines.back().empty()) lines.pop_back();
  for (std::string& line : lines) line = printable(replace_all(line, "\t", "    "));
  return lines;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 80;
  if (text.size() <= longest) return "'" + printable(text) + "'";
  std::size_t end = longest;
  while (end > longest - 4 && (text[end] & 0xC0) == 0x80) --end;
  return "'" + printable(text.substr(0, end)) + "...'";
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  boost::split(parts, text, [=](char character) { return character == separator; });
  return parts;
}

std::vector<std::string> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string> words;
  for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, at);
    words.emplace_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return words;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  boost::replace_all(text, from, to);
  return text;
}

std::optional<int> parse_integer(std::string_view text) {
  text = without_plus(text);
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

int integer_in(std::string_view text, int least, int most) {
  const auto number = parse_integer(text);
  if (number && *number >= least && *number <= most) return *number;
  throw InputError("{} is not a whole number from {} to {}", quote(text), least, most);
}

std::optional<double> parse_real(std::string_view text) {
  const auto value = double_of(without_plus(text));
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string with_commas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

std::string counted(std::uint64_t number, std::string_view noun) {
  const std::string_view plural = noun.ends_with('s') || noun.ends_with('x') ? "es" : "s";
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : plural);
}

std::optional<std::string> nearest_word(std::string_view word,
                                        const std::vector<std::string>& known) {
  std::optional<std::string> nearest;
  std::size_t least = word.size() > 6 ? 4 : 3;
  for (const std::string& candidate : known) {
    const std::size_t distance = edit_distance(word, candidate);
    if (distance >= least || distance >= word.size()) continue;
    least = distance;
    nearest = candidate;
  }
  return nearest;
}

std::string signed_integer(int value) {
  return value == 0 ? "0" : fmt::format("{:+}", value);
}

std::string signed_decimal(double value) {
  const std::string text = fmt::format("{:+.2f}", value);
  return text == "-0.00" ? "+0.00" : text;
}

}  // namespace plybase

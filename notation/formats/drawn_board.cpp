// Where a board that is drawn over several lines ends in a file.
#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "notation/board/board_scan.h"
#include "notation/formats/format.h"

namespace plybase {
namespace {

constexpr int most_lines_of_board = 64;

enum class DrawnLine { blank, title, side, letters, numbers, ruling, row, other };

// "x  | o |   " is a whole board, since a row has its marks in the middle of their cells.
bool is_drawn_row(std::string_view line) {
  const std::vector<std::string_view> words = cut(line, " \t|");
  const auto is_cell = [](std::string_view word) {
    return parse_integer(word) ? word.size() <= 2
                               : word.size() == 1 && has_any(word, "-_.xobwryOXD");
  };
  const bool is_whole =
      line.size() == 11 && line[3] == '|' && line[7] == '|' &&
      std::ranges::any_of(words, [&](auto word) { return (word.data() - line.data()) % 4 != 1; });
  const bool has_label =
      words.size() > 3 && parse_integer(words[0]) > 2 && !parse_integer(words[1]);
  return (std::ranges::count(line, '|') >= 2 || has_label) && words.size() <= 8 && !is_whole &&
         std::ranges::all_of(words, is_cell);
}

DrawnLine kind_of_line(std::string_view typed) try {
  if (trim(typed).empty() || is_markdown_fence(typed)) return DrawnLine::blank;
  // OpenSpiel's gomoku has the side alone above its rows.
  if (trim(typed) == "B" || trim(typed) == "W") return DrawnLine::side;
  // Most lines are a board and perhaps a side, which this tells quickly.
  const bool may_be_drawn = has_any(typed, "|:+=\xE2") || std::ranges::count(typed, ' ') > 1;
  if (!may_be_drawn || has_any(trim(typed), ",;/#%\t") || typed.size() > 512)
    return DrawnLine::other;
  const std::string line = Symbols(typed).text;
  if (trim(line).ends_with(':')) return DrawnLine::title;
  const auto phrase = has_any(line, "t") ? find_side_phrase(line) : std::nullopt;
  if (phrase && trim(line.substr(0, phrase->begin)).empty()) return DrawnLine::side;
  if (may_be_ruling(line) && (has_any(line, "=|") || line.find("-+-") != std::string::npos))
    return DrawnLine::ruling;
  const std::vector<std::string_view> words = cut(line, " \t|");
  if (words.size() > 2 && is_column_labels(words))
    return words[0] == "a" ? DrawnLine::letters : DrawnLine::numbers;
  return is_drawn_row(line) ? DrawnLine::row : DrawnLine::other;
} catch (const InputError&) {
  return DrawnLine::other;
}

// As NumPy prints one, with a line for each row. The side to move may follow it.
std::size_t length_of_array(LineReader& ahead, std::string_view line) {
  const bool is_open = std::ranges::count(line, '[') > std::ranges::count(line, ']');
  if (!is_open || !(line.ends_with(']') || line.ends_with("],"))) return 0;
  return ahead.end_of_line(length_of_value(ahead));
}

}  // namespace

std::size_t length_of_drawn_board(LineReader& ahead, bool follows_board) {
  const std::string first(ahead.peek_line(0).value_or(""));
  if (first.find("[[") != std::string::npos) return length_of_array(ahead, trim(first));
  const DrawnLine kind = kind_of_line(first);
  if (kind == DrawnLine::blank || kind == DrawnLine::other ||
      (kind == DrawnLine::side && follows_board))
    return 0;
  std::size_t end = first.size();
  if (kind == DrawnLine::title && trim(ahead.peek_line(end + 1).value_or("")).empty())
    end = ahead.end_of_line(end + 1);

  // The second line tells whether the first was a slip, a title or a board of its own.
  const std::string second(ahead.peek_line(end + 1).value_or(""));
  const DrawnLine below = kind_of_line(second);
  if (below <= DrawnLine::side) return 0;
  if (below == DrawnLine::other) {
    const bool has_side = kind == DrawnLine::side || find_side_phrase(fold(printable(first)));
    if (has_side && looks_like_position(second, 9)) return end + 1 + second.size();
    const bool is_ruled = may_be_ruling(second) && kind > DrawnLine::side;
    const bool is_row = looks_like_position(second, 2) && !looks_like_position(second, 9);
    if (kind != DrawnLine::letters && !is_ruled && !is_row &&
        !(kind == DrawnLine::numbers && has_any(second, "|.")))
      return 0;
  }
  // PettingZoo pads each of three rows with two more lines.
  const bool is_padded = first.starts_with("     |     |");
  bool has_letters = kind == DrawnLine::letters;
  for (int lines = 1; lines < (is_padded ? 9 : most_lines_of_board); ++lines) {
    const DrawnLine next = kind_of_line(ahead.peek_line(end + 1).value_or(""));
    const bool begins_board = next == DrawnLine::title ||
                              (next == kind && kind == DrawnLine::side) ||
                              (kind == DrawnLine::numbers && ahead.peek_line(end + 1) == first);
    if (next == DrawnLine::blank || begins_board) break;
    end = ahead.end_of_line(end + 1);
    if (next == DrawnLine::letters && std::exchange(has_letters, true)) break;
  }
  return end;
}

}  // namespace plybase

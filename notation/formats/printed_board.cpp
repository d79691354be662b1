// Boards as other programs print them: with labels on both sides, remarks beside the rows, a line
// above on who moves, column numbers and rulings, or padding around the cells.
#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "notation/board/marks.h"
#include "notation/board/position_parser.h"
#include "notation/formats/format.h"

namespace plybase {
namespace {

constexpr int most_lines_of_board = 32;

// Of "a b c d", or 0.
std::size_t columns_in_heading(std::string_view line) {
  const std::vector<std::string> letters = words_of(line, " \t\r");
  for (std::size_t column = 0; column < letters.size(); ++column) {
    if (letters[column].size() != 1 || (letters[column][0] | ' ') != static_cast<int>('a' + column))
      return 0;
  }
  return letters.size() > 1 ? letters.size() : 0;
}

// From "Black (x) to play:", "* to move", "White's turn (O)" or "Next move: Black". Empty for
// "Terminal State:".
std::optional<std::string> side_in_remark(std::string_view remark) {
  const std::vector<std::string> words = words_of(fold(remark), " \t\r=:");
  if (words.size() == 2 && words[0] == "terminal" && words[1] == "state") return "";
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    if (words[i].ends_with("'s") && words[i + 1] == "turn")
      return words[i].substr(0, words[i].size() - 2);
    if (words[i] == "next" && words[i + 1] == "move" && i + 2 < words.size()) return words[i + 2];
    if (i > 0 && words[i] == "to" && (words[i + 1] == "move" || words[i + 1] == "play"))
      return words[i > 1 && words[i - 1].starts_with('(') ? i - 2 : i - 1];
  }
  return std::nullopt;
}

std::optional<std::string> labelled_board(const std::vector<std::string>& lines) {
  const std::size_t heading = lines.size() > 1 && columns_in_heading(lines[0]) == 0 ? 1 : 0;
  const std::size_t width = columns_in_heading(lines[heading]);
  std::optional<std::string> side = heading == 1 ? side_in_remark(lines[0]) : std::nullopt;
  if (width == 0 || (heading == 1 && !side)) return std::nullopt;
  std::string rows;
  std::size_t next = heading + 1;
  for (; next < lines.size() && columns_in_heading(lines[next]) == 0; ++next) {
    const std::string label = std::to_string(next - heading);
    const std::vector<std::string> words = words_of(lines[next], " \t\r");
    if (words.size() <= width || words[0] != label) break;
    const auto after_cells = words.begin() + 1 + static_cast<std::ptrdiff_t>(width);
    if (after_cells == words.end() ? heading == 0 : *after_cells != label) return std::nullopt;
    rows += join({words.begin() + 1, after_cells}, "") + '\n';
    if (!side) side = side_in_remark(join({after_cells, words.end()}, " "));
  }
  if (rows.empty()) return std::nullopt;
  if (side && !side->empty()) rows += *side + " to move\n";
  // What follows is the scanner's to read or refuse.
  for (; next < lines.size(); ++next)
    rows += columns_in_heading(lines[next]) == 0 ? lines[next] + '\n' : "";
  return rows;
}

bool is_padding(std::string_view line, char filler) {
  const std::string wide(5, filler);
  return line.find(wide + '|' + wide + '|') != std::string_view::npos &&
         line.find_first_not_of(std::string{filler, '|', ' ', '\r'}) == std::string_view::npos;
}

// Of "0 1 2 3", or of the same from `first`; or 0. Fewer numbers could be a row of cells.
std::size_t columns_in_numbers(std::string_view line, int first = 0) {
  if (line.size() > 256) return 0;
  const std::vector<std::string> numbers = words_of(line, " \t\r|");
  for (int column = 0; column < std::ssize(numbers); ++column) {
    if (numbers[column] != std::to_string(first + column)) return 0;
  }
  return numbers.size() > 3 ? numbers.size() : 0;
}

// It is longer than a row of empty cells.
bool is_ruling_under(std::string_view line, std::size_t columns) {
  return trim(line).size() > columns && trim(line).find_first_not_of("-=+_") == std::string::npos;
}

// The side, if the whole line is "white to move".
std::optional<std::string> side_in_line(std::string_view line) {
  if (line.size() > 32 || line.find_first_of("tT") == std::string_view::npos) return std::nullopt;
  const std::vector<std::string> words = words_of(fold(printable(trim(line))), " \t:.");
  if (words.size() != 3 || words[1] != "to" || (words[2] != "move" && words[2] != "play") ||
      !as_side(letters_of(words[0])))
    return std::nullopt;
  return words[0];
}

// Each of these three returns whether it found its kind of decoration.
bool drop_column_numbers(std::vector<std::string>& lines) {
  const std::size_t columns = columns_in_numbers(lines[0]) + columns_in_numbers(lines[0], 1);
  if (columns == 0 || lines.size() < 3) return false;
  const std::string heading = lines[0];
  std::erase_if(lines, [&](const std::string& line) {
    return trim(line) == trim(heading) || is_ruling_under(line, columns);
  });
  return true;
}

bool move_side_below(std::vector<std::string>& lines) {
  const std::optional<std::string> side = lines.size() > 1 ? side_in_line(lines[0]) : std::nullopt;
  if (!side) return false;
  if (side_in_line(lines.back()))
    throw InputError("the side is given both above and below the board");
  lines.erase(lines.begin());
  drop_column_numbers(lines);
  lines.push_back(*side + " to move");
  return true;
}

// PettingZoo's tic-tac-toe, whose empty cells are dashes.
bool drop_padding(std::vector<std::string>& lines) {
  if (std::erase_if(lines, [](const std::string& line) { return is_padding(line, '_'); }) == 0)
    return false;
  std::erase_if(lines, [](const std::string& line) {
    return line.find_first_not_of(" |\r") == std::string::npos;
  });
  return true;
}

// The rows and the side alone.
Record read_printed_board(std::string_view text, const Dialect& /*dialect*/) {
  std::vector<std::string> lines = split(text, '\n');
  std::erase_if(lines, [](const std::string& line) { return trim(line).empty(); });
  if (lines.size() > 1) {
    if (const std::optional<std::string> board = labelled_board(lines))
      return Record::of("", *board);
    if ((move_side_below(lines) || drop_column_numbers(lines) || drop_padding(lines)) &&
        !lines.empty())
      return Record::of("", join(lines, "\n"));
  }
  return Record::of("", std::string(text));
}

bool is_remark_above(std::string_view line) {
  return trim(line).ends_with(':') && line.find_first_of(",;\t") == std::string_view::npos &&
         side_in_remark(line);
}

bool is_printed_board(std::string_view text) {
  if (text.find('\n') != std::string_view::npos) return true;
  if (text.find_first_of(" \t|") == std::string_view::npos) return false;
  return columns_in_heading(text) > 2 || is_padding(text, ' ') || columns_in_numbers(text) != 0 ||
         is_remark_above(text) || side_in_line(text);
}

// The length of the board, if the last of these lines ends it or lies beyond it.
std::optional<std::size_t> end_of_printed_board(std::string_view text) {
  const std::vector<std::string> lines = split(text, '\n');
  if (lines.size() < 2) return std::nullopt;
  const std::string& last = lines.back();
  const std::size_t before_last = text.size() - last.size() - 1;
  if (is_padding(lines[0], ' '))
    return lines.size() == 9 || last.empty() ? std::optional(text.size()) : std::nullopt;
  if (side_in_line(lines[0])) {
    if (side_in_line(last)) return before_last;
    if (lines.size() == 2 && looks_like_position(last, 9)) return text.size();
    // The first line was a title.
    if (lines.size() == 2 && !looks_like_position(last, 2) && !is_printed_board(last))
      return before_last;
  }
  const std::size_t columns = columns_in_numbers(lines[0]);
  if (columns != 0 && columns_in_numbers(last) != 0) return before_last;
  const bool is_closed = lines.size() > 2 && (columns_in_heading(last) != 0 ||
                                              (columns != 0 && is_ruling_under(last, columns)));
  if (is_closed || last.empty() || std::ssize(lines) == most_lines_of_board) return text.size();
  return std::nullopt;
}

}  // namespace

Format printed_board_format() {
  return {
      .detect = is_printed_board,
      .find_end = [](std::string_view /*first_line*/) { return EndFinder(end_of_printed_board); },
      .parse = read_printed_board,
      .needs_gap_above =
          [](std::string_view line) { return side_in_line(line) && !is_remark_above(line); }};
}

}  // namespace plybase

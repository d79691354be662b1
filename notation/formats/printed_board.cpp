#include "notation/formats/printed_board.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"

namespace plybase {
namespace {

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

}  // namespace

std::string without_print_decoration(std::string_view text) {
  if (text.find('\n') == std::string_view::npos) return std::string(text);
  std::vector<std::string> lines = split(text, '\n');
  std::erase_if(lines, [](const std::string& line) { return trim(line).empty(); });
  if (lines.empty()) return std::string(text);
  if (const std::optional<std::string> board = labelled_board(lines)) return *board;
  // PettingZoo's tic-tac-toe, whose empty cells are dashes.
  if (std::erase_if(lines, [](const std::string& line) { return is_padding(line, '_'); }) == 0)
    return std::string(text);
  std::erase_if(lines, [](const std::string& line) {
    return line.find_first_not_of(" |\r") == std::string::npos;
  });
  return join(lines, "\n");
}

bool begins_printed_board(std::string_view line) {
  return columns_in_heading(line) > 2 || is_padding(line, ' ') ||
         (trim(line).ends_with(':') && line.find_first_of(",;\t") == std::string_view::npos &&
          side_in_remark(line));
}

bool is_whole_printed_board(std::string_view lines) {
  const std::vector<std::string> each = split(lines, '\n');
  if (is_padding(each[0], ' ')) return each.size() == 9;
  return each.size() > 2 && columns_in_heading(each.back()) != 0;
}

}  // namespace plybase

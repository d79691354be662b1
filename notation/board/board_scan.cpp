#include "notation/board/board_scan.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"

namespace plybase {
namespace {

// The text between separators: one cell, or a run of them.
using Item = std::vector<Letter>;
using Row = std::vector<Item>;

// After its line on who moves, our own output has a few more words, a blank line and the answer.
// Anything else there, such as moves, must not be dropped.
void check_after_side_phrase(Text rest) {
  const std::string text = replace_all(spelled(rest), "\r", "");
  for (const std::string& word : words_of(text.substr(0, text.find("\n\n")), " \t\n,;:.()")) {
    if (word == "x" || word == "o" || word == "and" || word == "must" || word == "pass" ||
        word == "next")
      continue;
    throw InputError(Remedy{"moves go in `moves`"}, "unexpected {} after the side to move",
                     quote(word));
  }
}

// Takes "Black to move" and all that follows it off the text, or a last word such as "black".
std::optional<Letter> take_side_phrase(Text& text) {
  const std::vector<Text> words = cut(text, U" \t\r\n,;:.()");
  const auto take_from = [&](Text word) { text = text.first(word.data() - text.data()); };
  for (std::size_t i = 0; i + 2 < words.size(); ++i) {
    const std::string phrase = spelled(words[i + 1]) + " " + spelled(words[i + 2]);
    if (phrase != "to move" && phrase != "to play" && phrase != "would move") continue;
    const auto side = as_side(words[i]);
    if (!side) throw InputError("{} is not a side", quote(spelled(words[i])));
    check_after_side_phrase(text.subspan(words[i + 2].data() + words[i + 2].size() - text.data()));
    const bool after_game_over = i >= 2 && spelled(words[i - 2]) == "game";
    take_from(words[after_game_over ? i - 2 : i]);
    return side;
  }
  const auto side = words.size() > 1 ? side_word(words.back()) : std::nullopt;
  if (side) take_from(words.back());
  return side;
}

// An OBF line is a board, a side, a semicolon and annotations.
Text without_annotations(Text text) {
  const Text head = cut(text, U";", true).front();
  const std::vector<Text> words = cut(head, U" \t");
  const Text tail = stripped(text.subspan(head.size()), U" \t\r\n;");
  const bool is_score =
      parse_real(replace_all(spelled(tail), "+", "")) && (tail.size() < 5 || contains(tail, U"+-"));
  const bool is_obf = (tail.empty() || contains(tail, U":%") || is_score) && words.size() == 2 &&
                      words[0].size() >= 9 && as_side(words[1]);
  return is_obf ? head : text;
}

bool is_column_heading(Text line) {
  const std::string letters = join(words_of(spelled(line), " \t\r|"), "");
  return !letters.empty() && std::string_view("abcdefghijklmnopqrstuvwxyz").starts_with(letters);
}

// "1 2 3", with only the last digit past 9.
bool is_column_numbers(Text line) {
  const std::string digits = join(words_of(spelled(line), " \t\r"), "");
  return std::string_view("12345678901234567890123456").starts_with(digits);
}

// "-+-+-" or "---|---|---", but not "-|-|-", which is a row of empty cells.
bool is_ruling(Text line) {
  return stripped(line, U" \t\r-+=|").empty() &&
         (!contains(line, U"|") || spelled(line).find("--") != std::string::npos);
}

// Drops what a printed board has around its cells: coordinates, and rulings between rows.
std::vector<Text> board_lines(Text text) {
  std::vector<Text> lines = cut(text, U"\r\n");
  if (lines.size() > 1 && contains(text, U"|")) std::erase_if(lines, is_ruling);
  if (lines.size() < 2 || std::erase_if(lines, is_column_heading) == 0) return lines;
  if (lines.size() > 1 && is_column_numbers(lines.back()) && contains(lines.front(), U".ox"))
    lines.pop_back();
  for (std::size_t row = 0; row < lines.size(); ++row) {
    const std::string label = std::to_string(row + 1);
    const Text line = stripped(lines[row]);
    if (spelled(line).starts_with(label)) lines[row] = line.subspan(label.size());
  }
  return lines;
}

Item item_of(Text text, bool is_array) {
  if (text.empty()) return {meaning(mark::empty, text)};
  if (const auto number = is_array ? array_number(text) : std::nullopt) return {*number};
  Item item;
  for (const Letter& letter : text) item.push_back(unified(letter));
  return item;
}

Row row_of(Text text, bool is_array, bool has_bars) {
  Row row;
  const std::u32string_view separator = has_bars ? U"|" : U",";
  for (const Text field : cut(text, separator, true)) {
    const std::vector<Text> words = cut(field, U" \t|\"'()");
    if (words.empty()) row.push_back(item_of({}, is_array));
    for (const Text word : words) row.push_back(item_of(word, is_array));
  }
  return row;
}

std::vector<Row> rows_of(Text text) {
  const std::vector<Text> lines = board_lines(text);
  const bool has_bars = lines.size() > 1 && contains(text, U"|");
  const bool has_brackets = contains(text, U"[");
  const bool is_array =
      has_brackets || contains(text, U",") ||
      std::ranges::all_of(cut(text, U" \t\r\n/;"), [](Text word) { return !!array_number(word); });
  std::vector<Text> parts;
  // An array may wrap anywhere, so only its brackets end a row.
  for (const Text line : has_brackets ? std::vector{text} : lines) {
    for (const Text part : cut(line, U"[]/;")) parts.push_back(part);
  }
  std::vector<Row> rows;
  for (Text part : parts) {
    if (has_brackets || lines.size() > 1) part = stripped(part, has_bars ? U"" : U" \t\r\n,");
    if (part.empty()) continue;
    std::vector<Letter> unwrapped(part.begin(), part.end());
    for (Letter& letter : unwrapped) {
      if (is_one_of(letter.folded, U"\r\n")) letter.folded = ' ';
    }
    rows.push_back(row_of(unwrapped, is_array, has_bars));
  }
  return rows;
}

std::size_t cells_in(const Row& row) {
  std::size_t cells = 0;
  for (const Item& item : row) cells += item.size();
  return cells;
}

// The last item is the side if it is a single mark that does not fit the pattern of the others.
bool ends_with_side(const std::vector<Row>& rows, const std::function<bool(int)>& is_board_size) {
  const Row& last = rows.back();
  if (last.back().size() != 1 || (rows.size() == 1 && last.size() == 1)) return false;
  if (last.front().size() > 1) return true;
  if (rows.size() > 1 && cells_in(last) != cells_in(rows.front())) {
    return last.size() == 1 || cells_in(last) == cells_in(rows.front()) + 1;
  }
  const int marks = static_cast<int>(cells_in(last) * rows.size());
  return (rows.size() == 1 || last.size() == 1) && !is_board_size(marks) &&
         is_board_size(marks - 1);
}

// A frame of bars around a board reads as an empty column on either side.
void drop_frame(std::vector<Row>& rows, const std::function<bool(int)>& is_board_size) {
  const auto is_framed = [](const Row& row) {
    return row.size() > 2 && row.front()[0].place == 0 && row.back()[0].place == 0;
  };
  const std::size_t width = rows[0].size();
  if (!std::ranges::all_of(rows, is_framed) ||
      is_board_size(static_cast<int>(rows.size() * width)) ||
      !is_board_size(static_cast<int>(rows.size() * (width - 2)))) {
    return;
  }
  for (Row& row : rows) row = Row(row.begin() + 1, row.end() - 1);
}

void refuse_spreadsheet_number(std::string_view text) {
  const std::vector<std::string> words = words_of(replace_all(fold(text), ",", "."), " \t;");
  if (words.empty() || words[0].size() < 5) return;
  const std::string number = words[0].substr(0, words[0].find('.', words[0].find('e')));
  if (number.find('e') != std::string::npos && parse_real(number)) {
    throw InputError(
        "a spreadsheet has turned the board into the number {}; format the column as "
        "text, or write boards in letters",
        quote(text));
  }
}

// Python's array([...], dtype=int8) and the like: only the brackets and a side after them count.
Text without_constructor(Text text) {
  const auto open = std::ranges::find(text, U'[', &Letter::folded);
  if (open == text.begin() || open == text.end() || (open - 1)->folded != '(') return text;
  text = text.subspan(open - text.begin());
  while (!text.empty() && text.back().folded != ']') text = text.first(text.size() - 1);
  return text;
}

// NumPy prints strings without commas, so only the quotes show an empty cell: [' ' 'X' ''].
std::string with_blanks_marked(std::string text) {
  const std::size_t open = text.find('[');
  if (open == std::string::npos || text.find(',', open) < text.rfind(']')) return text;
  const std::vector<std::string> parts = split(text, '\'');
  text.clear();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool is_blank = i % 2 == 1 && i + 1 < parts.size() && trim(parts[i]).empty();
    text += (i > 0 ? "'" : "") + (is_blank ? "." : parts[i]);
  }
  return text;
}

// NumPy 2 prints each number of a tuple as np.int64(1).
std::string without_scalar_types(std::string text) {
  for (const char* type : {"int8", "int16", "int32", "int64", "float32", "float64", "str_"})
    text = replace_all(std::move(text), fmt::format("np.{}(", type), "(");
  return text;
}

// "XX OO    ", as Python joins a board, perhaps in quotation marks and with a side after it. Blanks
// count only if the marks alone are no board.
std::string with_blanks_as_cells(std::string_view text,
                                 const std::function<bool(int)>& is_board_size) {
  std::string_view cells = text;
  const bool is_quoted = text.starts_with('"') || text.starts_with('\'');
  if (is_quoted) cells = text.substr(1, text.find(text[0], 1) - 1);
  const auto size = static_cast<int>(cells.size());
  const auto marks = size - static_cast<int>(std::ranges::count(cells, ' '));
  if (!may_have_blanks_for_cells(cells) || !is_board_size(size) || is_board_size(marks) ||
      is_board_size(marks - 1))
    return std::string(text);
  return replace_all(std::string(cells), " ", ".")
      .append(text.substr(std::min(cells.size() + (is_quoted ? 2 : 0), text.size())));
}

// The UCI data sets end a row of x, o and b with its class, such as "positive" or "draw".
Text without_label(Text text) {
  const std::vector<Text> fields = cut(text, U",", true);
  const Text label = stripped(fields.back());
  const auto is_cell = [](Text field) {
    return stripped(field).size() == 1 && contains(field, U"xob");
  };
  const auto is_letter = [](const Letter& letter) {
    return letter.folded >= 'a' && letter.folded <= 'z';
  };
  if (fields.size() < 10 || label.size() < 3 || side_word(label) ||
      !std::ranges::all_of(label, is_letter) || stripped(label, U"xob").empty() ||
      !std::all_of(fields.begin(), fields.end() - 1, is_cell))
    return text;
  return text.first(text.size() - fields.back().size() - 1);
}

// Data sets put a score where a side may stand.
void refuse_number_after_board(Text text) {
  const std::vector<Text> words = cut(text, U" \t,;");
  if (words.size() != 2 || words[0].size() < 9 || words[1].size() > 5) return;
  const bool has_plus = words[1][0].folded == '+';
  if (!parse_real(spelled(words[1].subspan(has_plus ? 1 : 0))) ||
      (!has_plus && array_number(words[1])))
    return;
  throw InputError(
      "{} after the board is no side, so that column is not the side to move on any line; leave it "
      "out",
      quote(spelled(words[1])));
}

BoardScan scan_plain_board(std::string_view text, const std::function<bool(int)>& is_board_size) {
  if (text.find_first_of("eE") != std::string_view::npos) refuse_spreadsheet_number(text);
  if (const std::string_view word = text.substr(0, text.find(' ')); is_failed_formula(word))
    throw InputError("a spreadsheet's formula has failed with {}, in place of a board", word);
  const std::vector<Letter> letters = letters_of(text);
  Text rest = without_annotations(letters);
  BoardScan scan;
  scan.had_scores = contains(Text(letters).subspan(rest.size()), U"0123456789");
  const Text cells = text.find(',') == std::string_view::npos ? rest : without_label(rest);
  scan.had_label = std::exchange(rest, cells).size() != cells.size();
  scan.side = take_side_phrase(rest);
  if (scan.side) rest = stripped(rest, U" \t\r\n,;:(");
  if (const auto words = cut(rest, U")"); words.size() == 2 && contains(words[0], U"[")) {
    scan.side = as_side(stripped(words[1]));
    if (!scan.side) throw InputError("{} is not a side", quote(spelled(words[1])));
  }
  refuse_number_after_board(rest);
  std::vector<Row> rows = rows_of(without_constructor(rest));
  if (rows.empty()) throw InputError("the position is empty");

  if (!scan.side && ends_with_side(rows, is_board_size)) {
    // After a trailing comma there is no mark at all.
    if (rows.back().back().front().place != 0) scan.side = rows.back().back().front();
    scan.side_follows_cells = true;
    rows.back().pop_back();
    if (rows.back().empty()) rows.pop_back();
  }
  // In "010 200 000" the runs are the rows.
  if (rows.size() == 1 && cells_in(rows[0]) > rows[0].size()) {
    const Row runs = std::exchange(rows, {}).front();
    for (const Item& run : runs) rows.push_back({run});
  }
  drop_frame(rows, is_board_size);
  for (const Row& row : rows) {
    if (cells_in(row) != cells_in(rows[0]) && !scan.uneven_rows)
      scan.uneven_rows = {cells_in(rows[0]), cells_in(row)};
    for (const Item& item : row) scan.cells.insert(scan.cells.end(), item.begin(), item.end());
  }
  if (rows.size() > 1 && cells_in(rows[0]) > 1) scan.width = static_cast<int>(cells_in(rows[0]));
  return scan;
}

}  // namespace

std::uint64_t BoardScan::blocked() const {
  std::uint64_t found = 0;
  for (std::size_t cell = 0; cell < std::min<std::size_t>(cells.size(), 64); ++cell)
    found |= cells[cell].folded == mark::blocked ? std::uint64_t{1} << cell : 0;
  return found;
}

BoardScan scan_board(std::string_view text, const std::function<bool(int)>& is_board_size) {
  if (text.size() > max_position_bytes) {
    throw LimitError("the position is longer than the limit of {} bytes", max_position_bytes);
  }
  std::string board = with_blanks_as_cells(text, is_board_size);
  if (board.find("np.") != std::string::npos) board = without_scalar_types(std::move(board));
  return scan_plain_board(with_blanks_marked(std::move(board)), is_board_size);
}

bool may_have_blanks_for_cells(std::string_view text) {
  return text.size() >= 9 && text.find_first_not_of("xoXO ") == std::string_view::npos &&
         text.find(' ') != std::string_view::npos;
}

bool is_failed_formula(std::string_view cell) {
  constexpr std::array errors = {"#N/A",  "#DIV/0!", "#NAME?",  "#NULL!",
                                 "#NUM!", "#REF!",   "#SPILL!", "#VALUE!"};
  return cell.starts_with('#') && std::ranges::find(errors, cell) != errors.end();
}

}  // namespace plybase

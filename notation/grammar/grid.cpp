#include "notation/grammar/grammar.h"

#include <algorithm>

namespace plybase {
namespace {

// "-|-|-" is a row of empty cells, and so is "----" unless it is longer than the other rows.
void drop_rulings(std::vector<std::string_view>& lines, bool has_bars) {
  std::size_t widest = 0;
  for (const std::string_view line : lines) {
    if (!may_be_ruling(line) && side_symbol(trim(line)) == 0)
      widest = std::max(widest, line.size() - std::ranges::count(line, ' '));
  }
  // PettingZoo pads its cells above and below.
  const bool is_padded = std::ranges::any_of(
      lines, [](std::string_view line) { return line.find("_____|") != std::string_view::npos; });
  std::erase_if(lines, [&](std::string_view line) {
    if (!may_be_ruling(line)) return false;
    const std::vector<std::string_view> words = cut(line, " \t|");
    if (!has_bars) return words.size() == 1 && widest > 0 && words[0].size() > widest;
    return !has_any(line, "|") || (words.empty() ? is_padded : words[0].size() > 1);
  });
}

TextTree parse_grid_row(std::string_view text) {
  TextTree row{TextTree::list, text};
  std::size_t widest = 0;
  for (const std::string_view field : cut(text, has_any(text, "|") ? "|" : ",", true)) {
    const bool is_last = field.data() + field.size() == text.data() + text.size();
    const std::vector<std::string_view> words = cut(field, is_last ? " \t:," : " \t:");
    // What stands further right than a cell reaches is the side, after a blank cell.
    const std::size_t indent = field.find_first_not_of(" \t,");
    const bool begins_blank = is_last && widest > 0 &&
                              indent > (widest > 2 ? widest - 1 : widest) &&
                              has_only(text.substr(0, text.size() - field.size()), " |,xo");
    widest = std::max(widest, field.size());
    if (words.empty() || begins_blank) row.items.push_back({TextTree::word, field.substr(0, 0)});
    for (const std::string_view word : words) row.items.push_back({TextTree::word, word});
  }
  return row;
}

}  // namespace

TextTree parse_grid(std::string_view text) {
  std::vector<std::string_view> lines = cut(text, "\r\n");
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
  if (lines.size() > 1) drop_rulings(lines, has_any(text, "|"));
  TextTree grid{TextTree::list, text};
  for (const std::string_view line : lines) {
    for (const std::string_view row : cut(line, "/;")) {
      if (!trim(row).empty()) grid.items.push_back(parse_grid_row(row));
    }
  }
  return grid;
}

TextTree parse_grid_of_blanks(std::string_view text) {
  TextTree grid{TextTree::list, text};
  std::vector<std::string_view> rows = cut(text, "|/\r\n");
  // A middle row shows if a blank at either end is only padding.
  if (rows.size() > 2 && rows[0].size() == rows[1].size() + 1 &&
      rows.back().size() == rows[0].size() && text.starts_with(' ') && text.ends_with(' '))
    rows = cut(text.substr(1, text.size() - 2), "|/\r\n");
  for (const std::string_view row : rows)
    grid.items.push_back({TextTree::list, row, {{TextTree::word, row}}});
  return grid;
}

bool may_have_blanks_for_cells(std::string_view text) {
  return text.size() >= 9 && has_only(text, "xoXO0 |/\r\n") && has_any(text, " ") &&
         !(has_any(text, "|") && has_any(trim(text), "\n"));
}

// Past 9 a label may be just its last digit.
bool is_column_labels(std::vector<std::string_view> words) {
  std::erase(words, "");
  std::string labels;
  for (const std::string_view word : words)
    labels += word.substr(words.size() > 1 && parse_integer(word) > 9 && word.size() == 2 ? 1 : 0);
  const auto begins = [&](std::string_view all) { return all.starts_with(labels); };
  return (labels.size() > 1 || labels == "a") &&
         (begins("abcdefghijklmnopqrstuvwxyz") || begins("01234567890123456789012345") ||
          begins("12345678901234567890123456"));
}

}  // namespace plybase

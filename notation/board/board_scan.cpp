#include "notation/board/board_scan.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/errors.h"

namespace plybase {
namespace {

// Each word is one cell, or a run of them.
using Row = std::vector<std::string_view>;

// A reading whose words have not become cells yet.
struct Draft {
  BoardScan scan;
  std::vector<Row> rows;
  std::size_t steps_tried = 0;
  bool had_column_labels = false;
};

// The innermost lists are the rows. A string may have several words.
void add_rows(const TextTree& list, std::vector<Row>& rows) {
  if (list.items.empty()) rows.push_back({list.text.substr(0, 0)});
  for (bool is_in_row = false; const TextTree& item : list.items) {
    if (!std::exchange(is_in_row, item.is_leaf()) && item.is_leaf()) rows.emplace_back();
    if (!item.is_leaf()) {
      add_rows(item, rows);
    } else if (item.kind == TextTree::word || trim(item.text).size() <= 1) {
      rows.back().push_back(item.kind == TextTree::word ? item.text : trim(item.text));
    } else {
      for (const std::string_view word : cut(item.text, " \t\r\n")) rows.back().push_back(word);
    }
  }
}

// Each of these takes one kind of thing off the rows, if they may have it. Every choice among them
// is a reading.

bool take_side_above(Draft& draft) {
  const std::vector<Row>& rows = draft.rows;
  if (rows.size() < 3 || rows[0].size() != 1 || (rows[0][0] != "b" && rows[0][0] != "w"))
    return false;
  draft.scan.sides += rows[0][0];
  draft.rows.erase(rows.begin());
  return true;
}

// The side, or the class of a row of the UCI data sets, such as "positive" or "draw".
bool take_last_word(Draft& draft) {
  Row& row = draft.rows.back();
  const std::string_view word = row.back();
  const char side = side_symbol(word);
  const auto is_uci_cell = [](std::string_view cell) {
    return cell == "x" || cell == "o" || cell == "b";
  };
  draft.scan.had_label = side == 0 && row.size() > 9 && word.size() > 2 &&
                         has_only(word, "abcdefghijklmnopqrstuvwxyz") && !has_only(word, "xob") &&
                         std::all_of(row.begin(), row.end() - 1, is_uci_cell);
  const bool may_be_side = side != 0 && side != mark::empty && draft.scan.sides.empty() &&
                           (row.size() > 1 || draft.rows.size() > 1);
  if (!may_be_side && !draft.scan.had_label) return false;
  if (may_be_side) draft.scan.sides += side;
  draft.scan.is_shortened = true;
  draft.scan.side_follows_cells = may_be_side;
  row.pop_back();
  if (row.empty()) draft.rows.pop_back();
  return true;
}

// Labels and frames are not the side's, so its line comes off before they do.
bool take_side_below(Draft& draft) {
  return draft.rows.size() > 2 && draft.rows.back().size() == 1 && take_last_word(draft);
}

bool take_column_labels(Draft& draft) {
  std::vector<Row>& rows = draft.rows;
  const std::size_t size = rows.size();
  if (rows.size() > 1 && is_column_labels(rows.front())) rows.erase(rows.begin());
  if (rows.size() > 1 && is_column_labels(rows.back())) rows.pop_back();
  return draft.had_column_labels = rows.size() < size;
}

// Bars around the rows, or commas after them, look like empty columns.
bool take_frame(Draft& draft) {
  const auto is_framed = [](const Row& row) { return row.size() > 2 && row.front().empty(); };
  if (draft.rows[0].size() < 2 || !draft.rows[0].back().empty()) return false;
  const bool is_on_both_sides = draft.rows.size() > 1 && std::ranges::all_of(draft.rows, is_framed);
  for (Row& row : draft.rows) {
    if (row.size() > 1 && row.back().empty()) row.pop_back();
    if (is_on_both_sides) row.erase(row.begin());
  }
  return true;
}

// They count up or down. Where they stand on the right too, remarks may follow them.
bool take_row_labels(Draft& draft) {
  std::vector<Row>& rows = draft.rows;
  const auto label_of_row = [](const Row& row) {
    const bool is_letter = row[0].size() == 1 && row[0] >= "a";
    return row.size() < 2 ? -1 : is_letter ? row[0][0] - 'a' : parse_integer(row[0]).value_or(-1);
  };
  const int first = label_of_row(rows.front());
  const int last = label_of_row(rows.back());
  const bool is_grid = rows.size() > 1 || draft.had_column_labels;
  if (!is_grid || std::min(first, last) < 0 || std::min(first, last) > 1) return false;
  for (int index = 0; index < std::ssize(rows); ++index) {
    if (label_of_row(rows[index]) != first + (first < last ? index : -index)) return false;
  }
  const auto have_label_at = [&](std::size_t at) {
    return std::ranges::all_of(
        rows, [&](const Row& row) { return at < row.size() && row[at] == row[0]; });
  };
  std::size_t end = 3;
  while (end < rows[0].size() && !have_label_at(end)) ++end;
  for (const bool has_right_labels = have_label_at(end); Row & row : rows) {
    if (has_right_labels) row.resize(end);
    row.erase(row.begin());
  }
  return true;
}

bool take_joined_side(Draft& draft) {
  std::string_view& run = draft.rows.back().back();
  if (run.size() < 3 || !has_only(run.substr(run.size() - 1), "xo*bwOD") ||
      !draft.scan.sides.empty())
    return false;
  draft.scan.sides += run.back();
  draft.scan.side_is_joined = true;
  run.remove_suffix(1);
  return true;
}

// Tutorials show an empty cell as its number, from 0 or from 1.
bool clear_numbered_cells(Row& words) {
  for (int first : {0, 1}) {
    const auto is_piece = [](std::string_view word) {
      return word.size() == 1 && has_any(word, "xoOXD");
    };
    const auto fits = [&](std::string_view word) {
      return parse_integer(word) == first++ || is_piece(word);
    };
    if (words.size() < 4 || !std::ranges::all_of(words, fits)) continue;
    for (std::string_view& word : words) word = is_piece(word) ? word : word.substr(0, 0);
    return true;
  }
  return false;
}

char symbol_in_array(std::string_view word) {
  return word == "true" ? '1' : word == "false" ? '0' : cell_symbol(word);
}

BoardScan cells_of_draft(Draft draft, const Symbols& symbols) {
  BoardScan& scan = draft.scan;
  Row words;
  words.reserve(symbols.text.size() + 1);
  for (const Row& row : draft.rows) words.insert(words.end(), row.begin(), row.end());
  const bool has_runs =
      !clear_numbered_cells(words) && !std::ranges::all_of(words, symbol_in_array);
  std::vector<std::size_t> lengths;
  if (has_runs) words.clear();
  for (const Row& row : draft.rows) {
    lengths.push_back(has_runs ? 0 : row.size());
    for (std::size_t index = 0; has_runs && index < row.size(); ++index) {
      // In "010 200 000" the runs are the rows.
      if (draft.rows.size() == 1 && index > 0) lengths.push_back(0);
      const std::size_t length = std::max<std::size_t>(row[index].size(), 1);
      for (std::size_t at = 0; at < length; ++at) words.push_back(row[index].substr(at, 1));
      lengths.back() += length;
    }
  }
  if (has_runs) clear_numbered_cells(words);
  bool has_blanks = false;
  scan.places.reserve(words.size());
  for (const std::string_view word : words) {
    const std::size_t at = word.data() - symbols.text.data();
    const Letter& letter = symbols.letters[std::min(at, symbols.letters.size() - 1)];
    scan.cells += symbol_in_array(word);
    scan.places.push_back(letter.place);
    has_blanks = has_blanks || word.empty() || word == " ";
    if (scan.fault.empty() && mark::cells.find(scan.cells.back()) == std::string_view::npos) {
      scan.fault = fmt::format("character {}, {}, is not a cell; write 0 1 2 or . x o",
                               letter.place, quote(to_utf8(letter.typed)));
    }
  }
  // Beside blanks and x, the digit 0 can only be the letter.
  if (has_blanks && has_only(scan.cells, ".x0")) std::ranges::replace(scan.cells, '0', 'o');
  const auto uneven = std::ranges::adjacent_find(lengths, std::not_equal_to());
  if (scan.fault.empty() && uneven != lengths.end()) {
    // Most boards with a side have such a reading, so this must be quick.
    scan.fault = "the board's rows differ in length: " + std::to_string(uneven[0]) + " and " +
                 std::to_string(uneven[1]) + " cells";
  }
  if (lengths.size() > 1 && lengths[0] > 1) scan.width = static_cast<int>(lengths[0]);
  return std::move(scan);
}

// What data sets and spreadsheets put where a board or its side should be.
void refuse_foreign_figures(std::string_view typed, std::string_view symbols) {
  if (const std::string_view word = typed.substr(0, typed.find(' ')); is_failed_formula(word))
    throw InputError("a spreadsheet's formula has failed with {}, in place of a board", word);
  const Row words = cut(symbols, " \t,;");
  const std::string number = has_any(symbols, "e") ? join(words_of(symbols, " \t,;"), ".") : "";
  const std::string_view first =
      std::string_view(number).substr(0, number.find('.', number.find('e')));
  if (first.size() >= 5 && has_any(first, "e") && parse_real(first)) {
    throw InputError(
        "a spreadsheet has turned the board into the number {}; format the column as "
        "text, or write boards in letters",
        quote(typed));
  }
  if (words.size() == 2 && words[0].size() >= 9 && words[1].size() <= 5 && parse_real(words[1]) &&
      (words[1][0] == '+' || !has_any("012M", std::string(1, cell_symbol(words[1]))))) {
    throw InputError(
        "{} after the board is no side, so that column is not the side to move on any line; leave "
        "it out",
        quote(words[1]));
  }
}

// The tree of the text. A board in quotation marks is a grid again, and `text` becomes that.
TextTree tree_of_board(std::string_view& text, BoardScan& scan) {
  if (!has_any(text, "[(\"'")) return parse_grid(text);
  TextTree tree = parse_values(text);
  const TextTree* list = &tree;
  while (list->items.size() == 1 && !list->items[0].is_leaf()) list = list->items.data();
  const std::vector<TextTree>& items = list->items;
  const char side = items.size() == 2 ? side_symbol(items[1].text) : '\0';
  if ((items.size() != 1 && side == 0) || items[0].kind != TextTree::string) return tree;
  if (side != 0) scan.sides += side;
  scan.side_follows_cells = side != 0;
  return parse_grid(text = items[0].text);
}

}  // namespace

std::uint64_t BoardScan::cells_with(char symbol) const {
  std::uint64_t found = 0;
  for (std::size_t cell = 0; cell < std::min<std::size_t>(cells.size(), 64); ++cell)
    found |= cells[cell] == symbol ? std::uint64_t{1} << cell : 0;
  return found;
}

std::vector<BoardScan> scan_board(std::string_view text) {
  if (text.size() > max_position_bytes)
    throw LimitError("the position is longer than the limit of {} bytes", max_position_bytes);
  Symbols symbols(text);
  Draft whole{take_remarks(symbols.text)};
  std::string_view board = symbols.text;
  refuse_foreign_figures(text, board);
  const TextTree tree = tree_of_board(board, whole.scan);
  Draft of_blanks = whole;
  // A printed value has no labels and no frame, so only the last two steps are for it.
  whole.steps_tried = has_any(board, "[(\"'") ? 5 : 0;
  std::vector<Draft> drafts;
  drafts.reserve(4);
  if (!tree.items.empty()) add_rows(tree, drafts.emplace_back(std::move(whole)).rows);
  constexpr std::array steps = {take_side_above, take_side_below, take_column_labels, take_frame,
                                take_row_labels, take_last_word,  take_joined_side};
  for (std::size_t index = 0; index < drafts.size(); ++index) {
    for (Draft less = drafts[index]; less.steps_tried < steps.size();) {
      if (!steps[less.steps_tried++](less)) continue;
      drafts[index].steps_tried = less.steps_tried;
      drafts.push_back(std::exchange(less, drafts[index]));
    }
  }
  // A remark has left blanks that are no cells.
  if (may_have_blanks_for_cells(board) && fold(text).find(board) != std::string::npos) {
    add_rows(parse_grid_of_blanks(board), of_blanks.rows);
    drafts.push_back(std::move(of_blanks));
  }
  if (drafts.empty()) throw InputError("the position is empty");
  // The commonest form, a run and its side, is not worth trying as two rows.
  if (drafts.size() > 1 && drafts[1].scan.side_follows_cells && drafts[0].rows.size() == 1 &&
      drafts[0].rows[0].size() == 2 && drafts[0].rows[0][0].size() >= 9)
    drafts.erase(drafts.begin());
  std::vector<BoardScan> scans;
  scans.reserve(drafts.size());
  for (Draft& draft : drafts) scans.push_back(cells_of_draft(std::move(draft), symbols));
  std::stable_partition(scans.begin(), scans.end(),
                        [](const BoardScan& one) { return one.fault.empty(); });
  return scans;
}

bool looks_like_position(std::string_view text, std::size_t least_cells) try {
  const auto is_board = [&](const BoardScan& scan) {
    return scan.fault.empty() && scan.cells.size() >= least_cells;
  };
  // Separators alone are a table's empty row.
  return text.size() >= least_cells &&
         (!has_only(text, ",;|\t\" ") || may_have_blanks_for_cells(text)) &&
         std::ranges::any_of(scan_board(text), is_board);
} catch (const InputError&) {
  return false;
}

bool is_failed_formula(std::string_view cell) {
  constexpr std::array errors = {"#N/A",  "#DIV/0!", "#NAME?",  "#NULL!",
                                 "#NUM!", "#REF!",   "#SPILL!", "#VALUE!"};
  return cell.starts_with('#') && std::ranges::find(errors, cell) != errors.end();
}

}  // namespace plybase

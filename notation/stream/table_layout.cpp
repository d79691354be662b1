#include "notation/stream/table_layout.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "notation/board/board_scan.h"
#include "notation/formats/format.h"
#include "notation/named.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t least_columns_of_run = 4;
constexpr std::string_view role_names =
    "board, cells, to_move, moves, move, probability, weight, q, value";

bool has_role(const ColumnRoles& roles, Record::Column role) {
  return std::ranges::find(roles, role) != roles.end();
}

bool has_position(const ColumnRoles& roles) {
  return has_role(roles, Record::board) || has_role(roles, Record::moves) ||
         has_role(roles, Record::state) || has_role(roles, Record::cells);
}

bool has_role_twice(const ColumnRoles& roles) {
  return std::ranges::any_of(roles, [&](const auto& role) {
    return role && !may_repeat(*role) && std::ranges::count(roles, role) > 1;
  });
}

// TL to BR, and the UCI's top-left-square to bottom-right-square, become c0 to c8.
std::string numbered_name(const std::string& typed) {
  std::string name = plain_column_name(typed);
  for (int cell = 0; const std::string row : {"top", "middle", "bottom"}) {
    for (const std::string column : {"left", "middle", "right"}) {
      if (name == std::string{row[0], column[0]} || replace_all(name, "square", "") == row + column)
        return fmt::format("c{}", cell);
      ++cell;
    }
  }
  return name;
}

// Columns such as c1, c2, ... or q0, q1, ..., by their numbers, if there is just one such run.
std::vector<std::size_t> numbered_run(const Names& names, const std::set<std::string>& prefixes,
                                      std::size_t least) {
  std::multimap<int, std::size_t> by_number;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string name = numbered_name(names[column]);
    const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
    const std::optional<int> number = parse_integer(name.substr(digits));
    if (number && prefixes.contains(name.substr(0, digits))) by_number.emplace(*number, column);
  }
  std::vector<std::size_t> run;
  for (const auto& [number, column] : by_number) {
    if (number - std::ssize(run) != std::min(by_number.begin()->first, 1)) return {};
    run.push_back(column);
  }
  return run.size() < least ? std::vector<std::size_t>() : run;
}

// A data frame's columns may be named after their actions: 2, (0, 2) or c1. A column among those is
// one too, so that a slip in its name is refused.
std::vector<std::size_t> columns_of_actions(const Names& names, const ColumnRoles& roles) {
  const auto is_action = [](const std::string& name) {
    return (has_only(name, "0123456789.([, ])") && has_any(name, "0123456789")) ||
           (begins_with_move(name) && name.size() <= 3);
  };
  const auto begin = std::ranges::find_if(names, is_action);
  const auto end = std::find_if(names.rbegin(), names.rend(), is_action).base();
  // Those that repeat, or that are marks, are the cells of a board.
  if (end - begin < 2 || std::ssize(std::set(begin, end)) < end - begin ||
      has_only(join({begin, end}, ""), "012."))
    return {};
  std::vector<std::size_t> columns;
  for (auto name = begin; name != end; ++name) {
    if (!roles[name - names.begin()]) columns.push_back(name - names.begin());
  }
  return columns;
}

TableLayout layout_of_names(char separator, Names names) {
  TableLayout layout{separator, {}, std::move(names)};
  ColumnRoles& roles = layout.roles;
  for (const std::string& name : layout.names) {
    const std::optional<Record::Column> role = column_named(name);
    roles.push_back(role && may_repeat(*role) && has_role(roles, *role) ? std::nullopt : role);
  }
  if (has_role(roles, Record::board) || has_role(roles, Record::moves))
    std::ranges::replace(roles, std::optional(Record::state), std::optional<Record::Column>());
  const bool has_move = has_role(roles, Record::move) || has_role(roles, Record::action) ||
                        has_role(roles, Record::best_move);
  // pandas gives its index no name.
  const bool has_index = layout.names[0].empty() || layout.names[0] == "Unnamed: 0";
  if (!has_position(roles)) {
    std::set<std::string> prefixes = {"b", "c",  "cell",   "field", "pos", "position",
                                      "s", "sq", "square", "tile",  "v",   "x"};
    if (!has_index || has_move) prefixes.insert("");
    layout.cell_columns = numbered_run(layout.names, prefixes, 9);
  }
  if (!has_move && !has_role(roles, Record::q)) {
    layout.q_columns = numbered_run(layout.names, {"q", "qa", "qvalue"}, least_columns_of_run);
    layout.names_actions = layout.q_columns.empty() && layout.cell_columns.empty();
    if (layout.names_actions) layout.q_columns = columns_of_actions(layout.names, roles);
  }
  for (const std::size_t column : layout.cell_columns) roles[column] = Record::cells;
  for (const std::size_t column : layout.q_columns) roles[column] = Record::q;
  if (has_index && !has_position(roles) && (has_move || has_role(roles, Record::q)))
    roles[0] = Record::state;
  return layout;
}

bool is_word(const std::string& cell) {
  const auto is_letter = [](char byte) { return (byte | ' ') >= 'a' && (byte | ' ') <= 'z'; };
  return cell.size() > 1 && (is_letter(cell[0]) || cell[0] < 0) && !has_any(cell, ")]") &&
         !looks_like_position(cell, 2) && !(begins_with_move(cell) && cell.size() > 3);
}

// Whether they are a header's, though Plybase does not know them.
bool are_names(const Names& cells) {
  const auto is_move = [](const std::string& cell) {
    return begins_with_move(cell) || cell.size() <= 2 || fold(printable(cell)) == "pass";
  };
  const auto words = std::ranges::count_if(cells, is_word);
  const bool is_wide =
      cells.size() > 9 && std::set(cells.begin(), cells.end()).size() == cells.size();
  if (is_wide && cells.back().size() == 1 && !parse_integer(cells.back()) && words > 0) return true;
  return ((words >= 2 && 2 * words >= std::ssize(cells)) || (is_wide && words > 0)) &&
         !std::ranges::all_of(cells, is_move);
}

InputError unknown_columns(const Names& names) {
  Names shown;
  for (const std::string& name : names) {
    if (shown.size() < 12) shown.push_back(quote(name));
  }
  return InputError(
      Remedy{fmt::format("`columns ROLES` says what they are, in order: {}, or - to pass one over",
                         role_names)},
      "the table has the columns {}{}, but needs one named board or moves", join(shown, ", "),
      names.size() > shown.size() ? " and more" : "");
}

}  // namespace

ColumnRoles parse_roles(std::string_view text) {
  const Names known = words_of(replace_all(std::string(role_names), "_", ""), ", ");
  ColumnRoles roles;
  for (const std::string& word : split(text, ',')) {
    const std::string name = plain_column_name(word);
    if (std::ranges::count(known, name) == 0 && fold(trim(word)) != "-")
      throw InputError("{} is not a column's role; the roles are {} and -", quote(word),
                       role_names);
    roles.push_back(name == "cells" ? Record::cells : column_named(name));
  }
  if (!has_position(roles) || has_role_twice(roles) ||
      (has_role(roles, Record::board) && has_role(roles, Record::cells))) {
    throw InputError(
        "the roles {} need board, cells or moves, not both of the first two, and none "
        "twice but cells, q and -",
        quote(text));
  }
  return roles;
}

void heed_stated_roles(const ColumnRoles& roles, Record& record) {
  const auto first_of = [&](Record::Column role) { return std::ranges::find(roles, role); };
  record.has_stated_columns = true;
  if (std::min(first_of(Record::board), first_of(Record::cells)) < first_of(Record::moves))
    record.order = Record::Moves::likely_follow_board;
  if (!has_role(roles, Record::to_move)) record.fields[Record::player].clear();
  if (!has_role(roles, Record::weight)) record.fields[Record::weight].clear();
  if (!has_role(roles, Record::moves) && !record[Record::board].empty())
    record.fields[Record::moves].clear();
}

std::optional<TableLayout> TableLayout::of_header(const std::string& line) {
  std::optional<TableLayout> best;
  std::ptrdiff_t most_known = 0;
  for (const char mark : {',', '\t', ';', '|'}) {
    Names cells = cells_of(line, mark).value_or(Names());
    if (cells.size() < (mark == ',' ? 1 : 2)) continue;
    const auto is_position = [](const std::string& cell) { return looks_like_position(cell); };
    if (cells.size() > 1 && std::ranges::any_of(cells, is_position)) return std::nullopt;
    TableLayout layout = layout_of_names(mark, std::move(cells));
    const auto known =
        std::ranges::count_if(layout.roles, [](const auto& role) { return role.has_value(); });
    if (has_position(layout.roles) ? known <= most_known : best || !are_names(layout.names))
      continue;
    if (has_role_twice(layout.roles))
      layout.refusal = InputError("two columns of the header {} mean the same", quote(line));
    if (!has_position(layout.roles)) layout.refusal = unknown_columns(layout.names);
    most_known = has_position(layout.roles) ? known : 0;
    // With one column there is nothing to separate, and a board may have commas of its own.
    if (layout.roles.size() == 1) layout.separator = '\0';
    best = std::move(layout);
  }
  return best;
}

// A single `cells`, or else a single `q` without `move`, stands for all the columns that are left.
TableLayout TableLayout::of_roles(const ColumnRoles& given, const std::string& line) {
  auto run = given.end();
  if (std::ranges::count(given, Record::q) == 1 && !has_role(given, Record::move))
    run = std::ranges::find(given, Record::q);
  if (std::ranges::count(given, Record::cells) == 1) run = std::ranges::find(given, Record::cells);
  if (given.size() == 1 && run == given.end()) return {'\0', given};
  std::size_t most = 0;
  for (const char mark : {'\t', ',', ';', '|', ' '}) {
    const std::size_t size = cells_of(line, mark).value_or(Names()).size();
    most = std::max(most, size);
    if (run == given.end() ? size != given.size() : size + 1 < given.size() + least_columns_of_run)
      continue;
    TableLayout layout{mark, given};
    if (run != given.end())
      layout.roles.insert(layout.roles.begin() + (run - given.begin()), size - given.size(), *run);
    for (std::size_t column = 0; column < size; ++column) {
      if (layout.roles[column] == Record::cells) layout.cell_columns.push_back(column);
      if (layout.roles[column] == Record::q) layout.q_columns.push_back(column);
    }
    if (layout.q_columns.size() == 1) layout.q_columns.clear();
    return layout;
  }
  throw InputError("the line has {}, which does not fit the {} given", counted(most, "column"),
                   counted(given.size(), "role"));
}

bool TableLayout::is_header(const std::string& line, const Game* named_game) const {
  const Names cells = cells_of(line, separator).value_or(Names());
  std::set<std::string> cell_marks;
  for (std::size_t i = 0; i < cells.size() && i < roles.size(); ++i) {
    if (roles[i] == Record::cells) cell_marks.insert(cells[i]);
    const bool is_position = roles[i] == Record::board || roles[i] == Record::moves;
    if (is_position &&
        (named_game != nullptr ? column_named(cells[i]) && !named_game->state_named(cells[i])
                               : cells[i].size() > 2 && is_word(cells[i])))
      return true;
  }
  // A row has three kinds of mark, and perhaps a slip.
  return cell_marks.size() > 4;
}

Record TableLayout::read_row(const std::string& text, const Game* named_game) const {
  std::optional<Names> row = cells_of(text, separator);
  if (!row) throw InputError("a quotation mark is not closed");
  while (row->size() > roles.size() && row->back().empty()) row->pop_back();
  if (row->size() > roles.size()) {
    throw InputError(
        "the row has {} cells but the {} has {}; put quotation marks around a cell "
        "that has a separator in it",
        row->size(), names.empty() ? "first" : "header", roles.size());
  }
  const auto cell_in = [&](std::size_t column) {
    if (column >= row->size())
      throw InputError("the row has only {} of the table's {}", row->size(),
                       counted(roles.size(), "column"));
    // ="010200000" is how a spreadsheet is told to keep the zeros.
    const std::string_view cell = (*row)[column];
    const bool is_guarded = cell.size() >= 3 && cell.starts_with("=\"") && cell.ends_with('"');
    return TextTree{TextTree::string, is_guarded ? cell.substr(2, cell.size() - 3) : cell};
  };
  Record record;
  Record::Given given;
  for (std::size_t column = 0; column < roles.size(); ++column) {
    const std::optional<Record::Column> role = roles[column];
    if (role) given[*role] = true;
    if (column < row->size() && role != Record::cells && (role != Record::q || q_columns.empty()))
      read_column(role, names.empty() ? "" : names[column].c_str(), cell_in(column), record);
  }
  TextTree cells{TextTree::list};
  TextTree values{TextTree::list};
  for (const std::size_t column : cell_columns) cells.items.push_back(cell_in(column));
  for (const std::size_t column : q_columns) {
    values.items.push_back(cell_in(column));
    if (names_actions) values.keys.push_back({TextTree::string, names[column]});
  }
  if (!cells.items.empty() && !has_only(text, ",;\t\" -"))
    read_column(Record::board, "", cells, record);
  if (!values.items.empty()) read_column(Record::q, "", values, record);

  // Blanks at a board's ends may be cells, unless they only pad an empty column.
  const Record::Column board = given[Record::board] ? Record::board : Record::state;
  const auto keep_blanks = [&](Record::Column role) {
    if (!given[role] || separator == ' ' || !has_any(text, " \n")) return;
    const Names whole = cells_of(text, separator, Blanks::kept).value_or(Names());
    const std::size_t at = std::ranges::find(roles, role) - roles.begin();
    if (at < whole.size() && (named_game != nullptr || may_have_blanks_for_cells(whole[at])) &&
        trim(whole[at]) == record[role])
      record.fields[role] = whole[at];
  };
  if (!record[board].empty() || record[Record::moves].empty()) keep_blanks(board);
  if (named_game != nullptr) keep_blanks(Record::move);
  if (named_game != nullptr && given[board] && !given[Record::moves] && record[board].empty() &&
      named_game->state_named(""))
    record.fields[board] = empty_board;
  record.board_is_cells_alone = !cells.items.empty();
  record.order = Record::Moves::likely_lead_to_board;
  if (names.empty()) heed_stated_roles(roles, record);
  record.settle_columns(given);
  if (names.empty() && record[Record::board].empty() && begins_with_move(record[Record::moves]))
    record.game_hint = Record::GameHint::any_that_fits;
  // No moves lead to the start.
  if (!record.has_position() && given[Record::moves] && !given[board])
    record.fields[Record::moves] = "[]";
  return record;
}

}  // namespace plybase

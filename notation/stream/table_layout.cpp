#include "notation/stream/table_layout.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "notation/board/position_parser.h"
#include "notation/stream/csv_row.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

constexpr std::array separators = {',', '\t', ';', '|'};
constexpr std::size_t least_columns_of_run = 4;

bool has_role(const ColumnRoles& roles, Record::Column role) {
  return std::ranges::find(roles, role) != roles.end();
}

bool has_position(const ColumnRoles& roles) {
  return has_role(roles, Record::board) || has_role(roles, Record::moves) ||
         has_role(roles, Record::state) || has_role(roles, Record::cells);
}

// Gives the role to columns such as c1, c2, ... or q0, q1, ..., if there is just one such run.
void mark_numbered_run(TableLayout& layout, Record::Column role,
                       const std::set<std::string>& prefixes) {
  std::vector<std::size_t> run;
  int next = 0;
  for (std::size_t column = 0; column < layout.names.size(); ++column) {
    const std::string name = plain_column_name(layout.names[column]);
    const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
    const std::optional<int> number = parse_integer(name.substr(digits));
    if (!number || !prefixes.contains(name.substr(0, digits))) continue;
    if (run.empty() ? *number > 1 : *number != next) return;
    run.push_back(column);
    next = *number + 1;
  }
  if (run.size() < (role == Record::cells ? 9 : least_columns_of_run)) return;
  for (const std::size_t column : run) layout.roles[column] = role;
}

TableLayout layout_of_names(char separator, std::vector<std::string> names) {
  TableLayout layout{separator, {}, std::move(names)};
  std::set<Record::Column> seen;
  for (const std::string& name : layout.names) {
    auto& role = layout.roles.emplace_back(column_named(name));
    if (role && !seen.insert(*role).second && may_repeat(*role)) role.reset();
  }
  if (seen.contains(Record::board) || seen.contains(Record::moves))
    std::ranges::replace(layout.roles, std::optional(Record::state),
                         std::optional<Record::Column>());
  if (!has_position(layout.roles))
    mark_numbered_run(
        layout, Record::cells,
        {"b", "c", "cell", "field", "pos", "position", "s", "sq", "square", "tile", "v", "x"});
  if (!seen.contains(Record::move) && !seen.contains(Record::q))
    mark_numbered_run(layout, Record::q, {"q", "qa", "qvalue"});
  return layout;
}

bool has_role_twice(const ColumnRoles& roles) {
  return std::ranges::any_of(roles, [&](const auto& role) {
    return role && !may_repeat(*role) && std::ranges::count(roles, role) > 1;
  });
}

// ="010200000" is how a spreadsheet is told to keep the zeros.
std::string without_text_guard(const std::string& cell) {
  const bool is_guarded = cell.size() >= 3 && cell.starts_with("=\"") && cell.ends_with('"');
  return is_guarded ? cell.substr(2, cell.size() - 3) : cell;
}

bool is_word(const std::string& cell) {
  const auto is_letter = [](char byte) { return (byte | ' ') >= 'a' && (byte | ' ') <= 'z'; };
  return cell.size() > 1 && (is_letter(cell[0]) || cell[0] < 0) && !looks_like_position(cell, 2) &&
         !(begins_with_move(cell) && cell.size() > 3);
}

}  // namespace

ColumnRoles parse_roles(std::string_view text) {
  const std::map<std::string, Record::Column> known = {
      {"board", Record::board}, {"cells", Record::cells}, {"tomove", Record::to_move},
      {"moves", Record::moves}, {"move", Record::move},   {"probability", Record::probability},
      {"q", Record::q},         {"value", Record::value}, {"weight", Record::weight}};
  ColumnRoles roles;
  for (const std::string& word : split(text, ',')) {
    const auto found = known.find(plain_column_name(word));
    if (found == known.end() && fold(trim(word)) != "-") {
      throw InputError(
          "{} is not a column's role; the roles are board, cells, to_move, moves, move, "
          "probability, weight, q, value and -",
          quote(word));
    }
    roles.push_back(found == known.end() ? std::nullopt : std::optional(found->second));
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
  for (const char mark : separators) {
    if (mark != ',' && line.find(mark) == std::string::npos) continue;
    auto cells = cells_of(line, mark).value_or(std::vector<std::string>());
    if (std::ranges::any_of(cells,
                            [](const std::string& cell) { return looks_like_position(cell); }))
      return std::nullopt;
    TableLayout layout = layout_of_names(mark, std::move(cells));
    const std::ptrdiff_t known = std::ssize(layout.roles) -
                                 std::ranges::count(layout.roles, std::optional<Record::Column>());
    if (known <= most_known || !has_position(layout.roles)) continue;
    if (has_role_twice(layout.roles))
      throw InputError("two columns of the header {} mean the same", quote(line));
    most_known = known;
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
    TableLayout layout{mark, given};
    const std::size_t size = layout.cut(line).value_or(std::vector<std::string>()).size();
    most = std::max(most, size);
    if (run == given.end() ? size != given.size() : size + 1 < given.size() + least_columns_of_run)
      continue;
    if (run != given.end())
      layout.roles.insert(layout.roles.begin() + (run - given.begin()), size - given.size(), *run);
    return layout;
  }
  throw InputError("the line has {}, which does not fit the {} given", counted(most, "column"),
                   counted(given.size(), "role"));
}

std::optional<std::vector<std::string>> TableLayout::cut(const std::string& line) const {
  auto cells = cells_of(separator == ' ' ? replace_all(line, "\t", " ") : line, separator);
  if (cells && separator == ' ') std::erase(*cells, "");
  return cells;
}

bool TableLayout::is_header(const std::vector<std::string>& cells) const {
  std::set<std::string> cell_marks;
  for (std::size_t i = 0; i < cells.size() && i < roles.size(); ++i) {
    if (roles[i] == Record::cells) cell_marks.insert(cells[i]);
    const bool is_position = roles[i] == Record::board || roles[i] == Record::moves;
    if (is_position && cells[i].size() > 2 && is_word(cells[i])) return true;
  }
  // A row has three kinds of mark, and perhaps a slip.
  return cell_marks.size() > 4;
}

void TableLayout::read_row(const std::string& line, const std::vector<std::string>& cells,
                           Record& record) const {
  const bool is_wide = std::ranges::count(roles, Record::q) > 1;
  std::vector<std::string> marks;
  for (std::size_t i = 0; i < std::max(cells.size(), roles.size()); ++i) {
    const std::string cell = i < cells.size() ? without_text_guard(cells[i]) : "";
    if (i >= roles.size()) {
      if (cell.empty()) continue;
      throw InputError(
          "the row has {} cells but the {} has {}; put quotation marks around a cell "
          "that has a separator in it",
          cells.size(), names.empty() ? "first" : "header", roles.size());
    }
    if (i >= cells.size() && (roles[i] == Record::cells || (is_wide && roles[i] == Record::q)))
      throw InputError("the row has only {} of the table's {}", cells.size(),
                       counted(roles.size(), "column"));
    if (roles[i] == Record::cells) {
      marks.push_back(cell.empty() ? "." : cell);
    } else if (roles[i] == Record::q && is_wide) {
      record.action_values.push_back({"", cell});
    } else if (roles[i]) {
      record.fields[*roles[i]] = cell;
    } else if (!cell.empty() && !names.empty()) {
      record.add_tag(names[i], cell);
    }
  }
  const auto board =
      std::ranges::find(roles, has_role(roles, Record::board) ? Record::board : Record::state);
  if (board != roles.end() && separator != ' ' && line.find(' ') != std::string::npos) {
    const auto whole = cells_of(line, separator, Blanks::kept).value_or(std::vector<std::string>());
    const auto at = static_cast<std::size_t>(board - roles.begin());
    // Blanks at a board's ends may be cells, unless they only pad an empty column.
    if (at < whole.size() && may_have_blanks_for_cells(whole[at]) &&
        trim(whole[at]) == record[**board] &&
        (!record[**board].empty() || record[Record::moves].empty()))
      record.fields[**board] = whole[at];
  }
  if (!marks.empty()) record.fields[Record::board] = join(marks, ",");
  record.board_is_cells_alone = !marks.empty();
  record.order = Record::Moves::likely_lead_to_board;
  if (names.empty()) heed_stated_roles(roles, record);
  record.settle_columns(has_role(roles, Record::q) && !is_wide);
  // No moves lead to the start.
  if (!record.has_position() && board == roles.end()) record.fields[Record::moves] = "[]";
}

std::optional<UnknownHeader> UnknownHeader::of(const std::string& line) {
  for (const char mark : separators) {
    auto cells = cells_of(line, mark).value_or(std::vector<std::string>());
    const auto words = std::ranges::count_if(cells, is_word);
    if (words >= 2 && 2 * words >= std::ssize(cells) &&
        !std::ranges::all_of(cells, begins_with_move) &&
        std::ranges::none_of(cells,
                             [](const std::string& cell) { return looks_like_position(cell); }))
      return UnknownHeader{mark, std::move(cells)};
  }
  return std::nullopt;
}

bool UnknownHeader::fits(const std::string& line) const {
  const auto cells = cells_of(line, separator);
  return cells && cells->size() == names.size();
}

InputError UnknownHeader::error() const {
  std::vector<std::string> shown;
  for (const std::string& name : names) {
    if (shown.size() < 12) shown.push_back(quote(name));
  }
  return InputError(
      Remedy{"`columns ROLES` says what they are, in order: board, cells, to_move, moves, move, "
             "probability, weight, q, value, or - to pass one over"},
      "the table has the columns {}{}, but needs one named board or moves", join(shown, ", "),
      names.size() > shown.size() ? " and more" : "");
}

}  // namespace plybase

#include "notation/stream/record_reader.h"

#include <algorithm>

#include "notation/board/position_parser.h"
#include "notation/stream/csv_row.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

constexpr std::size_t max_title_lines = 20;
constexpr int max_lines_per_row = 50;

bool is_board_with_blocked_cells(const Geometry& board, std::string_view text) {
  try {
    const BoardScan scan = scan_board(text, [&](int cells) { return cells == board.cells(); });
    check_marks_and_rows(scan);
    return scan.blocked() != 0 && std::abs(std::ssize(scan.cells) - board.cells()) <= 1 &&
           count(scan.blocked()) < std::ssize(scan.cells);
  } catch (const InputError&) {
    return false;
  }
}

// Such as "#x.......", and unlike a ruling or a remark.
bool has_only_cells(std::string_view text) {
  return text.find_first_not_of("#012xXoO.-_/| \t") == std::string_view::npos &&
         text.find_first_of("012xXoO.") != std::string_view::npos;
}

// A coprocess that has sent a bad first line is waiting for its error, and sends nothing more. So
// what is more like a slip than a title is never held back: one word in lower case, or a board that
// is short or has one wrong character.
bool may_be_title(std::string_view text) {
  text = trim(text);
  if (text.empty()) return true;
  if (begins_with_move(text) &&
      text.find_first_not_of("abcdefghABCDEFGHwW0123456789 :.") == std::string_view::npos)
    return false;
  if (text[0] >= 'a' && text[0] <= 'z' &&
      text.find_first_of(" \t,;:=|._-") == std::string_view::npos)
    return false;
  const auto digits =
      std::ranges::count_if(text, [](char byte) { return byte >= '0' && byte <= '2'; });
  return digits < (std::ssize(text) < 8 ? std::ssize(text) : std::ssize(text) - 1);
}

void refuse_nul(std::string_view text) {
  if (const std::size_t place = text.find('\0'); place != std::string_view::npos)
    throw InputError("character {} is a NUL, which no text has", place + 1);
}

}  // namespace

RecordReader::RecordReader(LineReader lines, const Dialect& dialect, ColumnRoles roles, Notes note)
    : entries_(std::move(lines)),
      dialect_(dialect),
      given_roles_(std::move(roles)),
      note_(std::move(note)) {}

// The first # that is no cell of a board, or npos.
std::size_t RecordReader::start_of_comment(std::string_view text) const {
  const std::size_t first = text.find('#');
  if (first <= 1 &&
      is_failed_formula(text.substr(first, text.find_first_of(",;\t\"", first) - first)))
    return std::string_view::npos;
  const int blocked = game_ ? count(game_->geometry().blocked()) : 0;
  if (first == std::string_view::npos || blocked == 0) return first;
  std::size_t after_board = first;
  for (int i = 0; i < blocked && after_board != std::string_view::npos; ++i)
    after_board = text.find('#', after_board + 1);
  const auto is_board = [&](std::string_view some) {
    return is_board_with_blocked_cells(game_->geometry(), some);
  };
  const auto cells =
      table_ ? table_->cut(std::string(text)) : std::optional(words_of(text, ",;\t\""));
  if (is_board(text) || (table_ && cells && std::ranges::count(*cells, "#") == blocked) ||
      (cells && std::ranges::any_of(*cells, is_board) && (table_ || !given_roles_.empty())))
    return std::string_view::npos;
  return is_board(text.substr(0, after_board)) ? after_board : first;
}

// Spreadsheets save an empty row as its separators, and put a comment in quotes.
bool RecordReader::is_blank_or_comment(std::string_view text, bool in_table) const {
  text = trim(text);
  if (text.starts_with('#') || text.starts_with("\"#")) return start_of_comment(text) <= 1;
  if (text.empty() || (!in_table && text.starts_with('%'))) return true;
  return in_table && text.find_first_not_of(",;\t|\" ") == std::string_view::npos;
}

bool RecordReader::has_record_ready() {
  return looked_at_.empty() ? entries_.has_entry_ready()
                            : !is_blank_or_comment(looked_at_.front().text, true);
}

std::optional<InputEntry> RecordReader::next_entry() {
  if (looked_at_.empty()) return entries_.next(table_ || !given_roles_.empty());
  InputEntry entry = std::move(looked_at_.front());
  looked_at_.pop_front();
  return entry;
}

bool RecordReader::look_ahead(std::size_t index, bool is_in_table) {
  if (index < looked_at_.size()) return true;
  std::optional<InputEntry> more = entries_.next(is_in_table);
  if (more) looked_at_.push_back(std::move(*more));
  return more.has_value();
}

std::optional<TableLayout> RecordReader::as_header(const std::string& text) const {
  // Files that were joined have more headers. Most names for the position have one of these
  // letters, and few rows do.
  if (has_given_record_ && text != header_line_ &&
      text.find_first_of("dDnNvV") == std::string::npos)
    return std::nullopt;
  return TableLayout::of_header(text);
}

// A heading may be wrapped within its cell.
std::optional<TableLayout> RecordReader::as_header_of_several_lines(const Line& line) {
  const auto is_open = [](const std::string& text) {
    return std::ranges::count(text, '"') % 2 == 1;
  };
  const auto has_word = [](const std::string& text) {
    return text.find_first_not_of("012xXoO.-_ \t,;/|\"") != std::string::npos;
  };
  std::string text = line.text;
  if (table_ || has_given_record_ || !is_open(text) || !has_word(text)) return std::nullopt;
  std::size_t joined = 0;
  for (; is_open(text) && joined < max_title_lines; ++joined) {
    if (!look_ahead(joined, true)) return std::nullopt;
    text += '\n' + looked_at_[joined].text;
  }
  std::optional<TableLayout> header = as_header(text);
  if (header)
    looked_at_.erase(looked_at_.begin(), looked_at_.begin() + static_cast<std::ptrdiff_t>(joined));
  return header;
}

// The first line that the roles fit settles the separator.
bool RecordReader::is_header_of_given_roles(const Line& line) {
  if (table_) return line.text == header_line_;
  table_ = TableLayout::of_roles(given_roles_, line.text);
  if (!table_->is_header(table_->cut(line.text).value_or(std::vector<std::string>()))) return false;
  header_line_ = line.text;
  note_(fmt::format("line {} was taken to be a header", line.number), {});
  return true;
}

// A line is a title if a header follows before any position does. Only the bytes decide that,
// however slowly they come.
bool RecordReader::is_title(const Line& line) {
  if (has_given_record_ || table_ || looks_like_position(line.text) || !may_be_title(line.text))
    return false;
  for (std::size_t ahead = 0; ahead < max_title_lines; ++ahead) {
    if (!look_ahead(ahead, false) || looked_at_[ahead].is_framed) return false;
    const std::string& text = looked_at_[ahead].text;
    if (is_blank_or_comment(text, true)) continue;
    if (as_header(text)) return true;
    if (looks_like_position(text)) return false;
  }
  return false;
}

void RecordReader::note_if_like_a_row(const Line& line) const {
  const auto cells = table_ ? table_->cut(line.text) : std::nullopt;
  if (cells && cells->size() == table_->roles.size() &&
      std::ranges::any_of(*cells,
                          [](const std::string& cell) { return looks_like_position(cell); })) {
    note_(fmt::format("line {} begins with # and was taken to be a comment", line.number), {});
  } else if (has_only_cells(line.text) && (!game_ || game_->geometry().blocked() != 0)) {
    for (const SharedRules& game : stored_games_ ? stored_games_() : std::vector<SharedRules>()) {
      if (game->geometry().blocked() == 0 ||
          !is_board_with_blocked_cells(game->geometry(), line.text) || line.text.starts_with("# "))
        continue;
      throw AmbiguousInput(
          Remedy{"`game` reads it as a board, and a blank after the # as a comment"},
          "the line may be a comment, or a board of {}", game->name());
    }
    note_(fmt::format("line {} begins with # and was taken to be a comment", line.number),
          {"a board with blocked cells needs `game`, and a line of its own"});
  }
}

// Headers, comments and titles.
bool RecordReader::passes_over(const InputEntry& line) {
  if (line.is_too_long)
    throw LimitError("the line is longer than the limit of {} bytes", max_line_bytes);
  if (line.is_framed) {
    if (line.binary_format == nullptr) refuse_nul(line.text);
    return false;
  }
  const bool has_roles = !given_roles_.empty();
  // A column of row numbers may be headed "#".
  if (!has_roles && (!is_blank_or_comment(line.text, false) ||
                     (line.text.find_first_of(",;\t") == 1 && !table_))) {
    std::optional<TableLayout> header = as_header_of_several_lines(line);
    if (!header) header = as_header(line.text);
    if (header) {
      table_ = std::move(header);
      header_line_ = line.text;
      return true;
    }
  }
  if (is_blank_or_comment(line.text, table_ || has_roles)) {
    note_if_like_a_row(line);
    return true;
  }
  refuse_nul(line.text);
  if (has_roles) return is_header_of_given_roles(line);
  if (!is_title(line)) return false;
  if (!is_blank_or_comment(line.text, true))
    note_(fmt::format("line {} is above the header and was taken to be a title", line.number), {});
  return true;
}

// A row of several lines must be well formed, or a stray quotation mark would swallow the rows
// after it.
std::vector<std::string> RecordReader::cells_from(const Line& line) {
  if (auto cells = table_.value().cut(line.text)) return std::move(*cells);
  CsvRow row(table_->separator, true);
  std::vector<InputEntry> joined;
  for (bool is_sound = row.add_line(line.text);
       is_sound && std::ssize(joined) < max_lines_per_row;) {
    std::optional<InputEntry> more = next_entry();
    if (!more) break;
    const Line& next = joined.emplace_back(std::move(*more));
    is_sound = !next.is_too_long && row.add_line(next.text);
    if (is_sound && row.is_complete()) return row.take_cells();
  }
  looked_at_.insert(looked_at_.begin(), std::make_move_iterator(joined.begin()),
                    std::make_move_iterator(joined.end()));
  throw InputError("a quotation mark is not closed");
}

Record RecordReader::read_framed(const InputEntry& entry) const {
  if (entry.binary_format != nullptr) return entry.binary_format->parse(entry.text, dialect_);
  const Format* format = text_format_of(entry.text);
  try {
    if (format != nullptr && format->stands_among_rows) {
      Record record = format->parse(entry.text, dialect_);
      if (!given_roles_.empty()) heed_stated_roles(given_roles_, record);
      return record;
    }
  } catch (const InputError&) {
    // locate() will find the same, and whether another dialect would read it.
  }
  // An item of a JSON list may be a board in quotation marks.
  const std::string& text = entry.text;
  const bool is_quoted = text.size() > 1 && text.front() == '"' && text.back() == '"';
  return Record::of("", is_quoted ? text.substr(1, text.size() - 2) : text);
}

Record RecordReader::read_plain_line(const Line& line) {
  const std::string text = line.text.substr(0, start_of_comment(line.text));
  Record record = Record::of("", may_have_blanks_for_cells(text) ? text : std::string(trim(text)));
  const std::string& board = record[Record::board];
  if (!has_given_record_) unknown_header_ = UnknownHeader::of(line.text);
  if (unknown_header_ && unknown_header_->fits(line.text))
    record.error_as_row = unknown_header_->error();
  record.may_be_row = trim(board).find_first_of(" \t,;") != std::string::npos &&
                      !board.starts_with('[') && !begins_with_move(board);
  return record;
}

Record RecordReader::read_entry(const InputEntry& entry) {
  if (entry.is_framed) return read_framed(entry);
  if (!table_) return read_plain_line(entry);
  Record record;
  table_->read_row(entry.text, cells_from(entry), record);
  if (!given_roles_.empty() && record[Record::board].empty() &&
      begins_with_move(record[Record::moves]))
    record.game_hint = Record::GameHint::any_that_fits;
  return record;
}

std::optional<Record> RecordReader::next() {
  while (const std::optional<InputEntry> entry = next_entry()) {
    Record record;
    try {
      if (passes_over(*entry)) continue;
      record = read_entry(*entry);
      if (!record.has_position()) throw InputError("there is no board");
    } catch (const InputError& error) {
      record.error = error;
    }
    record.line = entry->number;
    has_given_record_ = true;
    return record;
  }
  return std::nullopt;
}

}  // namespace plybase

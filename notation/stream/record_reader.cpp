#include "notation/stream/record_reader.h"

#include <algorithm>
#include <utility>

#include "base/request_clock.h"
#include "notation/formats/format.h"
#include "notation/named.h"
#include "notation/readings.h"
#include "notation/transcript.h"

namespace plybase {
namespace {

constexpr int max_title_lines = 20;
constexpr int max_lines_per_row = 50;

bool is_board_with_blocked_cells(const Geometry& board, std::string_view text) try {
  return std::ranges::any_of(scan_board(text), [&](const BoardScan& scan) {
    return scan.fault.empty() && has_any(scan.cells, "#") && !has_only(scan.cells, "#") &&
           std::abs(std::ssize(scan.cells) - board.cells()) <= 1;
  });
} catch (const InputError&) {
  return false;
}

// A coprocess that has sent a bad first line is waiting for its error, and sends nothing more. So
// what is more like a slip than a title is never held back: one word in lower case, or a board that
// is short or has one wrong character.
bool may_be_title(std::string_view text) {
  if (begins_with_move(text) && has_only(text, "abcdefghABCDEFGHwW0123456789 :.")) return false;
  if (text[0] >= 'a' && text[0] <= 'z' && !has_any(text, " \t,;:=|._-")) return false;
  const auto digits =
      std::ranges::count_if(text, [](char byte) { return byte >= '0' && byte <= '2'; });
  return digits < (std::ssize(text) < 8 ? std::ssize(text) : std::ssize(text) - 1);
}

bool is_known_header(const std::string& text) {
  const std::optional<TableLayout> header = TableLayout::of_header(text);
  return header && !header->refusal;
}

// Opening one runs its code. These begin the protocols from 2 on, and a dict in the older two.
void refuse_pickle(std::string_view head) {
  if (!head.starts_with('\x80') && !head.starts_with("(dp") && !head.starts_with("}q")) return;
  throw InputError(
      "the input is a pickle, which is never opened; Python writes it as JSON with: {}",
      "import json, pickle; "
      "json.dump({str(k): {str(a): q for a, q in v.items()} if isinstance(v, dict) else v for k, v "
      "in pickle.load(open('policy.pkl', 'rb')).items()}, open('policy.json', 'w'), "
      "default=lambda array: array.tolist())");
}

}  // namespace

RecordReader::RecordReader(LineReader lines, const Dialect& dialect, ColumnRoles roles, Notes note)
    : lines_(std::move(lines)),
      dialect_(dialect),
      given_roles_(std::move(roles)),
      note_(std::move(note)) {}

void RecordReader::expect_boards_of(const SharedGame& game) {
  const bool has_cells = game && game->cell_rules() != nullptr;
  game_ = has_cells ? SharedRules(game, game->cell_rules()) : nullptr;
  named_game_ = has_cells ? nullptr : game;
}

std::optional<Record> RecordReader::next() {
  if (failure_) std::rethrow_exception(failure_);
  if (ready_) return std::exchange(ready_, std::nullopt);
  if (!is_wthor_) {
    refuse_pickle(lines_.peek_bytes(has_any(lines_.peek_bytes(1), "(}") ? 3 : 1));
    is_wthor_ = begins_wthor(lines_.peek_bytes(1));
  }
  std::optional<Record> record;
  if (*is_wthor_ && (record = next_wthor_game(lines_, wthor_games_left_)))
    record->line = ++records_;
  if (*is_wthor_) return record;
  while (const std::optional<Entry> entry = take_entry()) {
    try {
      if (!(record = read_entry(*entry))) continue;
      if (!record->has_position()) throw InputError("there is no board");
    } catch (const InputError& error) {
      record.emplace().error = error;
    }
    record->line = entry->number;
    ++records_;
    return record;
  }
  return std::nullopt;
}

bool RecordReader::has_record_ready() {
  if (is_wthor_ != false || failure_) return false;
  lines_.forbid_waiting(true);
  try {
    ready_ = next();
  } catch (const LineReader::WouldWait&) {
    // Nothing of that entry has been taken.
  } catch (const Error&) {
    failure_ = std::current_exception();
  }
  lines_.forbid_waiting(false);
  return ready_.has_value();
}

std::optional<RecordReader::Entry> RecordReader::take_entry() {
  std::string first;
  do {
    if (std::optional<Entry> item = closer_ != 0 ? take_item() : std::nullopt) return item;
    const std::optional<std::string_view> line = lines_.peek_line(0);
    if (!line) return std::nullopt;
    first = *line;
    if (names_position(first)) return Entry{lines_.take(first.size()), Entry::name};
  } while (!is_in_table() && open_container(first));

  // In a table, a row may begin as a format does.
  const Format* format = format_of(first);
  const bool has_length =
      format != nullptr && format->length != nullptr &&
      (format == &object_format ? !is_in_table() || !named_game_ : !is_in_table() && !named_game_);
  if (has_length) return Entry{lines_.take(format->length(lines_)), Entry::framed};
  if (first.size() > max_line_bytes) return Entry{lines_.next().value()};
  if (const std::size_t length =
          is_in_table() || named_game_ ? 0 : length_of_drawn_board(lines_, follows_plain_line_))
    return Entry{lines_.take(length), Entry::framed};
  const std::size_t length = length_of_row(first);
  const Entry::Kind kind = length == first.size() && is_title(first) ? Entry::title : Entry::plain;
  return Entry{lines_.take(length), kind};
}

// A list of objects, or a policy's map. Most programs write one on a single line, of any length.
bool RecordReader::open_container(std::string head) {
  const std::size_t bracket = head.find_first_not_of(" \t");
  if (trim(head) == "{") head += lines_.peek_line(head.size() + 1).value_or("");
  const bool is_list =
      trim(head).starts_with('[') && has_only(trim(head.substr(bracket + 1)).substr(0, 1), "{]");
  if (!is_list && !begins_policy_map(head, named_game_.get())) return false;
  has_seen_json_list_ = has_seen_json_list_ || is_list;
  closer_ = is_list ? ']' : '}';
  lines_.take(bracket + 1);
  return true;
}

// Nothing after the last. A policy's member becomes an object of its own.
std::optional<RecordReader::Entry> RecordReader::take_item() {
  while (has_any(lines_.peek(1).substr(0, 1), " \t\n,")) lines_.take(1);
  if (lines_.peek(1).empty()) {
    throw InputError("the JSON {} is cut short: it does not end with '{}'",
                     closer_ == ']' ? "list" : "object", closer_);
  }
  if (lines_.peek(1).starts_with(closer_)) {
    lines_.take(1);
    closer_ = 0;
    return std::nullopt;
  }
  check_clock();
  Entry item{lines_.take(length_of_value(lines_, closer_ == '}')), Entry::framed};
  if (closer_ == '}') item.text = '{' + item.text + '}';
  return item;
}

// A quoted cell may have line breaks, in a header too.
std::size_t RecordReader::length_of_row(std::string text) {
  const std::size_t first_line = text.size();
  const auto is_open = [&] { return std::ranges::count(text, '"') % 2 == 1; };
  const bool has_layout = table_ && is_in_table();
  if (!is_open() ||
      (has_layout ? cells_of(text, table_->separator) || is_blank_or_comment(text, true)
                  : records_ > 0 || has_only(text, "012xXoO.-_ \t,;/|\"")))
    return first_line;
  for (int lines = 0; lines < max_lines_per_row && is_open() && text.size() <= max_line_bytes;
       ++lines) {
    const std::optional<std::string_view> more = lines_.peek_line(text.size() + 1);
    if (more) text.append("\n").append(*more);
  }
  const bool is_whole =
      has_layout ? cells_of(text, table_->separator).has_value() : is_known_header(text);
  return is_whole ? text.size() : first_line;
}

bool RecordReader::names_position(const std::string& line) const {
  if (!named_game_ || is_in_table() || line.empty() ||
      (records_ == 0 && is_known_header(line) && has_any(line, ",;\t")))
    return false;
  return attempt([&] { return find_named_position(*named_game_, line).has_value(); })
      .value_or(true);
}

// A line is a title if a header follows before any position does. Only the bytes decide that,
// however slowly they come.
bool RecordReader::is_title(const std::string& text) {
  if (records_ > 0 || is_in_table() || is_blank_or_comment(text, false) ||
      looks_like_position(text) || !may_be_title(trim(text)) || is_known_header(text))
    return false;
  std::size_t end = text.size();
  for (int ahead = 0; ahead < max_title_lines && lines_.peek_line(end + 1); ++ahead) {
    const std::string line(lines_.peek_line(end + 1).value_or(""));
    end += 1 + line.size();
    if (is_blank_or_comment(line, true)) continue;
    if (is_known_header(line)) return true;
    if (looks_like_position(line) || names_position(line) ||
        (format_of(line) != nullptr && !begins_with_move(line)))
      break;
  }
  return false;
}

std::optional<Record> RecordReader::read_entry(const Entry& entry) {
  const std::string& text = entry.text;
  columns_.clear();
  if (entry.kind == Entry::name) {
    has_seen_position_ = true;
    return Record::of("", text);
  }
  const bool is_comment = entry.kind != Entry::framed && is_blank_or_comment(text, is_in_table());
  follows_plain_line_ = entry.kind != Entry::framed && !is_comment;
  if (entry.is_too_long)
    throw LimitError("the line is longer than the limit of {} bytes", max_line_bytes);
  if (const std::size_t place = text.find('\0'); place != std::string::npos && !is_comment)
    throw InputError("character {} is a NUL, which no text has", place + 1);
  if (entry.kind == Entry::framed) return read_framed(text);
  if (entry.kind == Entry::title) {
    if (!is_blank_or_comment(text, true))
      note_(fmt::format("line {} is above the header and was taken to be a title", entry.number),
            {});
    return std::nullopt;
  }
  // A column of row numbers may be headed "#".
  const bool may_be_header = !is_comment || (text.find_first_of(",;\t") == 1 && !is_in_table());
  if (may_be_header && take_header(entry) && !table_->refusal) return std::nullopt;
  if (is_comment) {
    note_if_like_a_row(entry);
    return std::nullopt;
  }
  if (is_in_table()) {
    Record row = table_.value().read_row(text, named_game_.get());
    if (keeps_columns_) columns_ = columns_of_row(*table_, text);
    return row;
  }
  if (table_ && cells_of(text, table_->separator).value_or(std::vector<std::string>()).size() >=
                    table_->roles.size())
    throw InputError(*table_->refusal);

  if (named_game_) return Record::of("", text);
  const std::string board = text.substr(0, start_of_comment(text));
  has_seen_position_ = has_seen_position_ || looks_like_position(board) || begins_with_move(board);
  Record record =
      Record::of("", may_have_blanks_for_cells(board) ? board : std::string(trim(board)));
  record.may_be_row =
      has_any(trim(board), " \t,;") && !trim(board).starts_with('[') && !begins_with_move(board);
  return record;
}

Record RecordReader::read_framed(const std::string& text) try {
  // An item of a JSON list may be a board in quotation marks.
  std::string_view rest = text;
  if (text.starts_with('"') && text.ends_with('"')) return Record::of("", take_value(rest).str());
  if (!object_format.detect(text)) return Record::of("", text);
  Record record = read_object(text, dialect_, named_game_.get());
  if (!given_roles_.empty()) heed_stated_roles(given_roles_, record);
  if (keeps_columns_) columns_ = columns_of_object(text);
  return record;
} catch (const InputError&) {
  // locate() will find the same, and whether another dialect would read it.
  if (named_game_ || begins_policy_map(text, nullptr)) throw;
  return Record::of("", text);
}

bool RecordReader::take_header(const Line& line) {
  if (table_ && line.text == header_line_) return true;
  if (!given_roles_.empty()) {
    // The first line that the roles fit settles the separator.
    if (table_ || !table_.emplace(TableLayout::of_roles(given_roles_, line.text))
                       .is_header(line.text, named_game_.get()))
      return false;
    note_(fmt::format("line {} was taken to be a header", line.number), {});
  } else {
    // Files that were joined have more headers. Most names for the position have one of these
    // letters, and few rows do.
    const bool is_first = !table_ && !has_seen_position_;
    if (!is_first && (named_game_ || !has_any(line.text, "dDnNvV"))) return false;
    std::optional<TableLayout> header = TableLayout::of_header(line.text);
    // A row that lacks its board may look like the header of a data frame.
    if (!header || (!is_first &&
                    (header->refusal || (header->names[0].empty() && !header->q_columns.empty()))))
      return false;
    table_ = std::move(header);
  }
  header_line_ = line.text;
  return true;
}

void RecordReader::note_if_like_a_row(const Line& line) const {
  const std::string note =
      fmt::format("line {} begins with # and was taken to be a comment", line.number);
  const auto cells = table_ ? cells_of(line.text, table_->separator) : std::nullopt;
  if (cells && cells->size() == table_->roles.size() &&
      std::ranges::any_of(*cells,
                          [](const std::string& cell) { return looks_like_position(cell); }))
    return note_(note, {});
  // Such as "#x.......", and unlike a ruling or a remark.
  const bool has_only_cells =
      has_only(line.text, "#012xXoO.-_/| \t") && has_any(line.text, "012xXoO.");
  if (!has_only_cells || (game_ && game_->geometry().blocked() == 0)) return;
  for (const SharedRules& game : stored_games_ ? stored_games_() : std::vector<SharedRules>()) {
    if (game->geometry().blocked() == 0 ||
        !is_board_with_blocked_cells(game->geometry(), line.text) || line.text.starts_with("# "))
      continue;
    throw AmbiguousInput(Remedy{"`game` reads it as a board, and a blank after the # as a comment"},
                         "the line may be a comment, or a board of {}", game->name());
  }
  note_(note, {"a board with blocked cells needs `game`, and a line of its own"});
}

// The first # that is no cell of a board, or npos.
std::size_t RecordReader::start_of_comment(std::string_view text) const {
  constexpr std::size_t none = std::string_view::npos;
  const std::size_t first = text.find('#');
  if (first <= 1 &&
      is_failed_formula(text.substr(first, text.find_first_of(",;\t\"", first) - first)))
    return none;
  const int blocked = game_ ? count(game_->geometry().blocked()) : 0;
  if (first == none || blocked == 0) return first;
  std::size_t after_board = first;
  for (int i = 0; i < blocked && after_board != none; ++i)
    after_board = text.find('#', after_board + 1);
  const auto is_board = [&](std::string_view some) {
    return is_board_with_blocked_cells(game_->geometry(), some);
  };
  const auto cells = table_ ? cells_of(text, table_->separator) : words_of(text, ",;\t\"");
  if (is_board(text) ||
      (cells && is_in_table() &&
       (std::ranges::count(*cells, "#") == blocked || std::ranges::any_of(*cells, is_board))))
    return none;
  return is_board(text.substr(0, after_board)) ? after_board : first;
}

// Spreadsheets save an empty row as its separators, and put a comment in quotes.
bool RecordReader::is_blank_or_comment(std::string_view text, bool in_table) const {
  text = trim(text);
  // A board may begin with #, and no row is passed over in silence.
  if (named_game_ && in_table && text.find('#') <= 1 && table_ &&
      text.find(table_->separator) != std::string_view::npos)
    return false;
  if (text.starts_with('#') || text.starts_with("\"#")) return start_of_comment(text) <= 1;
  if (text.empty() || is_markdown_fence(text)) return true;
  if (in_table) return has_only(text, ",;\t|\" ");
  return text.starts_with('%') || text.starts_with("// ") || text.starts_with("Available Moves:");
}

}  // namespace plybase

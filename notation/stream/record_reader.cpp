#include "notation/stream/record_reader.h"

#include <algorithm>
#include <set>

#include "base/errors.h"
#include "notation/board/position_parser.h"
#include "notation/formats/unwrap.h"
#include "notation/stream/csv_row.h"

namespace plybase {
namespace {

constexpr std::size_t max_title_lines = 20;
constexpr int max_lines_per_row = 50;

// Spreadsheets save an empty row as its separators, and put a comment in quotes.
bool is_blank_or_comment(std::string_view text, bool in_table) {
  text = trim(text);
  if (text.empty() || text.starts_with('#') || text.starts_with("\"#") ||
      (!in_table && text.starts_with('%')))
    return true;
  return in_table && text.find_first_not_of(",;\t|\" ") == std::string_view::npos;
}

bool is_json(std::string_view text) {
  return trim(text).starts_with('{');
}

bool looks_like_position(const std::string& text) {
  try {
    const BoardScan scan = scan_board(text, [](int /*cells*/) { return true; });
    refuse_unknown_marks(scan);
    return std::ranges::any_of(scan.cells, [](const Letter& cell) { return cell.place != 0; }) &&
           scan.cells.size() >= 8;
  } catch (const InputError&) {
    return false;
  }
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

// ="010200000" is how a spreadsheet is told to keep the zeros.
std::string without_text_guard(const std::string& cell) {
  const bool is_guarded = cell.size() >= 3 && cell.starts_with("=\"") && cell.ends_with('"');
  return is_guarded ? cell.substr(2, cell.size() - 3) : cell;
}

}  // namespace

RecordReader::RecordReader(LineReader lines, Dialect dialect, Notes note)
    : lines_(std::move(lines)), dialect_(dialect), note_(std::move(note)) {}

bool RecordReader::has_record_ready() {
  return looked_at_.empty() ? lines_.has_entry_ready()
                            : !is_blank_or_comment(looked_at_.front().text, true);
}

std::optional<InputEntry> RecordReader::next_line() {
  if (looked_at_.empty()) return lines_.next(header_.has_value());
  InputEntry line = std::move(looked_at_.front());
  looked_at_.pop_front();
  return line;
}

bool RecordReader::look_ahead(std::size_t index, bool is_in_table) {
  if (index < looked_at_.size()) return true;
  std::optional<InputEntry> more = lines_.next(is_in_table);
  if (more) looked_at_.push_back(std::move(*more));
  return more.has_value();
}

// A heading may be wrapped within its cell.
std::optional<RecordReader::Header> RecordReader::as_header_of_several_lines(const Line& line) {
  const auto is_open = [](const std::string& text) {
    return std::ranges::count(text, '"') % 2 == 1;
  };
  const auto has_word = [](const std::string& text) {
    return text.find_first_not_of("012xXoO.-_ \t,;/|\"") != std::string::npos;
  };
  std::string text = line.text;
  if (header_ || has_given_record_ || is_json(text) || !is_open(text) || !has_word(text))
    return std::nullopt;
  std::size_t joined = 0;
  for (; is_open(text) && joined < max_title_lines; ++joined) {
    if (!look_ahead(joined, true)) return std::nullopt;
    text += '\n' + looked_at_[joined].text;
  }
  std::optional<Header> header = as_header(text);
  if (header)
    looked_at_.erase(looked_at_.begin(), looked_at_.begin() + static_cast<std::ptrdiff_t>(joined));
  return header;
}

std::optional<RecordReader::Header> RecordReader::as_header(const std::string& text) {
  // Every name for the board or the moves has one of these, and few rows do.
  if (is_json(text) || text.find_first_of("dDnNvV") == std::string::npos) return std::nullopt;
  std::optional<Header> best;
  std::size_t most_known = 0;
  for (const char separator : {',', '\t', ';', '|'}) {
    if (separator != ',' && text.find(separator) == std::string::npos) continue;
    std::multiset<Record::Column> known;
    const auto cells = cells_of(text, separator).value_or(std::vector<std::string>());
    Header header{separator, {}, cells};
    if (std::ranges::any_of(cells, looks_like_position)) return std::nullopt;
    for (const std::string& cell : cells) {
      auto& column = header.columns.emplace_back(column_named(cell));
      if (column == Record::player && known.contains(*column)) column.reset();
      if (column) known.insert(*column);
    }
    if (known.size() <= most_known ||
        !(known.contains(Record::board) || known.contains(Record::moves)))
      continue;
    if (std::adjacent_find(known.begin(), known.end()) != known.end()) {
      throw InputError("two columns of the header {} mean the same", quote(text));
    }
    most_known = known.size();
    best = header;
  }
  return best;
}

// A line is a title if a header follows before any position does. Only the bytes decide that,
// however slowly they come.
bool RecordReader::is_title(const Line& line) {
  if (has_given_record_ || header_ || is_json(line.text) || looks_like_position(line.text) ||
      !may_be_title(line.text)) {
    return false;
  }
  for (std::size_t ahead = 0; ahead < max_title_lines; ++ahead) {
    if (!look_ahead(ahead, false)) return false;
    const std::string& text = looked_at_[ahead].text;
    if (looked_at_[ahead].is_framed) return false;
    if (is_blank_or_comment(text, true)) continue;
    if (as_header(text)) return true;
    if (is_json(text) || looks_like_position(text)) return false;
  }
  return false;
}

void RecordReader::note_if_like_a_row(const Line& line) const {
  const auto cells = header_ ? cells_of(line.text, header_->separator) : std::nullopt;
  if (cells && cells->size() == header_->columns.size() &&
      std::ranges::any_of(*cells, looks_like_position)) {
    note_(fmt::format("line {} begins with # and was taken to be a comment", line.number), {});
  }
}

// A row of several lines must be well formed, or a stray quotation mark would swallow the rows
// after it.
std::vector<std::string> RecordReader::cells_from(const Line& line, char separator) {
  if (auto cells = cells_of(line.text, separator)) return std::move(*cells);
  CsvRow row(separator, true);
  std::vector<InputEntry> joined;
  for (bool is_sound = row.add_line(line.text);
       is_sound && std::ssize(joined) < max_lines_per_row;) {
    std::optional<InputEntry> more = next_line();
    if (!more) break;
    const Line& next = joined.emplace_back(std::move(*more));
    is_sound = !next.is_too_long && row.add_line(next.text);
    if (is_sound && row.is_complete()) return row.take_cells();
  }
  looked_at_.insert(looked_at_.begin(), std::make_move_iterator(joined.begin()),
                    std::make_move_iterator(joined.end()));
  throw InputError("a quotation mark is not closed");
}

void RecordReader::read_row(const Line& line, Record& record) {
  const Header& header = header_.value();
  // With one column there is nothing to separate, and a board may have commas of its own.
  const std::vector<std::string> cells =
      cells_from(line, header.columns.size() == 1 ? '\0' : header.separator);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].empty()) continue;
    if (i >= header.columns.size()) {
      throw InputError(
          "the row has {} cells but the header has {}; put quotation marks around a cell "
          "that has a separator in it",
          cells.size(), header.columns.size());
    }
    if (const auto column = header.columns[i]) {
      record.fields[*column] = without_text_guard(cells[i]);
    } else if (record.ignored.empty()) {
      record.ignored = quote(header.names[i]);
    }
  }
  // No moves lead to the start.
  if (record[Record::moves].empty() && std::ranges::count(header.columns, Record::board) == 0)
    record.fields[Record::moves] = "[]";
}

// Headers, comments and titles.
bool RecordReader::passes_over(const InputEntry& line) {
  if (line.is_too_long)
    throw LimitError("the line is longer than the limit of {} bytes", max_line_bytes);
  if (line.is_framed) return false;
  // A column of row numbers may be headed "#".
  const bool may_be_header =
      !is_blank_or_comment(line.text, false) || (line.text.find_first_of(",;\t") == 1 && !header_);
  std::optional<Header> header = may_be_header ? as_header_of_several_lines(line) : std::nullopt;
  if (may_be_header && !header) header = as_header(line.text);
  if (header) {
    header_ = std::move(header);
    return true;
  }
  if (is_blank_or_comment(line.text, header_.has_value())) {
    note_if_like_a_row(line);
    return true;
  }
  if (line.text.find('\0') != std::string::npos) {
    throw InputError("character {} is a NUL, which no text has", line.text.find('\0') + 1);
  }
  if (!is_title(line)) return false;
  if (!is_blank_or_comment(line.text, true))
    note_(fmt::format("line {} is above the header and was taken to be a title", line.number), {});
  return true;
}

void RecordReader::read_entry(const InputEntry& line, Record& record) {
  if (is_json(line.text)) {
    read_json_object(line.text, dialect_, record);
  } else if (line.is_framed) {
    // An item of a JSON list may be a board in quotation marks.
    const bool is_quoted =
        line.text.size() > 1 && line.text.front() == '"' && line.text.back() == '"';
    record.fields[Record::board] =
        is_quoted ? line.text.substr(1, line.text.size() - 2) : line.text;
  } else if (header_) {
    read_row(line, record);
  } else {
    record.fields[Record::board] = trim(line.text.substr(0, line.text.find('#')));
  }
}

std::optional<Record> RecordReader::next() {
  while (const std::optional<InputEntry> line = next_line()) {
    Record record;
    record.line = line->number;
    try {
      if (passes_over(*line)) continue;
      read_entry(*line, record);
    } catch (const InputError& error) {
      record.error = error;
    }
    has_given_record_ = true;
    return record;
  }
  return std::nullopt;
}

}  // namespace plybase

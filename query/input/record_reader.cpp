#include "query/input/record_reader.h"

#include <csv.h>

#include <algorithm>
#include <set>

#include "base/errors.h"
#include "games/notation/position_parser.h"

namespace plybase {
namespace {

constexpr std::size_t max_title_lines = 20;
constexpr int max_lines_per_row = 50;

// Nothing if the text ends inside a quoted cell. A row of several lines must be well formed, or a
// stray quotation mark would swallow the rows after it.
std::optional<std::vector<std::string>> cells_of(const std::string& text, char separator) {
  struct Row {
    std::vector<std::string> cells;
    bool is_complete = false;
  } row;
  const auto on_cell = [](void* data, std::size_t size, void* into) {
    static_cast<Row*>(into)->cells.emplace_back(
        trim(size == 0 ? "" : std::string_view(static_cast<char*>(data), size)));
  };
  const auto on_end = [](int /*terminator*/, void* into) {
    static_cast<Row*>(into)->is_complete = true;
  };
  csv_parser parser{};
  csv_init(&parser, text.find('\n') == std::string::npos ? 0 : CSV_STRICT);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
  csv_set_blk_size(&parser, text.size() + 2);
  const std::string line = text + '\n';
  csv_parse(&parser, line.data(), line.size(), on_cell, on_end, &row);
  csv_free(&parser);
  return row.is_complete ? std::optional(row.cells) : std::nullopt;
}

// Spreadsheets save an empty row as its separators, and put a comment in quotes.
bool is_blank_or_comment(std::string_view text, bool in_table) {
  text = trim(text);
  if (text.empty() || text.starts_with('#') || text.starts_with("\"#")) return true;
  return in_table && text.find_first_not_of(",;\t|\" ") == std::string_view::npos;
}

bool is_json(std::string_view text) {
  return trim(text).starts_with('{');
}

bool is_json_list(std::string_view text) {
  text = trim(text);
  return text == "[" || (text.starts_with('[') && is_json(text.substr(1)));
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

// ="010200000" is how a spreadsheet is told to keep the zeros.
std::string without_text_guard(const std::string& cell) {
  const bool is_guarded = cell.size() >= 3 && cell.starts_with("=\"") && cell.ends_with('"');
  return is_guarded ? cell.substr(2, cell.size() - 3) : cell;
}

}  // namespace

RecordReader::RecordReader(int descriptor, std::string name,
                           std::function<void(const std::string&)> note)
    : lines_(descriptor, std::move(name)), note_(std::move(note)) {}

bool RecordReader::has_record_ready() {
  if (looked_at_.empty() && lines_.has_line_ready()) looked_at_.push_back(lines_.next().value());
  return !looked_at_.empty() && !is_blank_or_comment(looked_at_.front().text, true);
}

std::optional<Line> RecordReader::next_line() {
  if (looked_at_.empty()) return lines_.next();
  Line line = std::move(looked_at_.front());
  looked_at_.pop_front();
  return line;
}

std::optional<RecordReader::Header> RecordReader::as_header(const std::string& text) {
  // Every name for the board or the moves has one of these, and few rows do.
  if (is_json(text) || text.find_first_of("dDnNvV") == std::string::npos) return std::nullopt;
  std::optional<Header> best;
  std::size_t most_known = 0;
  for (const char separator : {',', '\t', ';', '|'}) {
    if (separator != ',' && text.find(separator) == std::string::npos) continue;
    Header header{separator, {}};
    std::multiset<Record::Column> known;
    const auto cells = cells_of(text, separator).value_or(std::vector<std::string>());
    if (std::ranges::any_of(cells, looks_like_position)) return std::nullopt;
    for (const std::string& cell : cells) {
      if (const auto column = header.columns.emplace_back(column_named(cell))) {
        known.insert(*column);
      }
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

// A line is a title if a header follows before any position does. A coprocess that has sent one bad
// line is waiting for our answer, so we wait for more only briefly.
bool RecordReader::is_title(const Line& line) {
  if (has_given_record_ || header_ || is_json(line.text) || looks_like_position(line.text)) {
    return false;
  }
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  for (std::size_t ahead = 0; ahead < max_title_lines; ++ahead) {
    if (ahead == looked_at_.size()) {
      std::optional<Line> more = lines_.next(deadline);
      if (!more) return false;
      looked_at_.push_back(std::move(*more));
    }
    const std::string& text = looked_at_[ahead].text;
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
    note_(fmt::format("line {} begins with # and was taken to be a comment", line.number));
  }
}

void RecordReader::read_row(const Line& line, Record& record) {
  const Header& header = header_.value();
  // With one column there is nothing to separate, and a board may have commas of its own.
  const char separator = header.columns.size() == 1 ? '\0' : header.separator;
  std::string text = line.text;
  auto cells = cells_of(text, separator);
  std::vector<Line> joined;
  while (!cells) {
    std::optional<Line> more = std::ssize(joined) < max_lines_per_row ? next_line() : std::nullopt;
    if (!more) {
      looked_at_.insert(looked_at_.begin(), joined.begin(), joined.end());
      throw InputError("a quotation mark is not closed");
    }
    text += '\n' + joined.emplace_back(std::move(*more)).text;
    cells = cells_of(text, separator);
  }
  for (std::size_t i = 0; i < cells->size(); ++i) {
    if (i >= header.columns.size() && !(*cells)[i].empty()) {
      throw InputError(
          "the row has {} cells but the header has {}; put quotation marks around a cell "
          "that has a separator in it",
          cells->size(), header.columns.size());
    }
    if (i >= header.columns.size()) continue;
    if (const auto column = header.columns[i]) {
      record.fields[*column] = without_text_guard((*cells)[i]);
    }
  }
}

std::optional<Record> RecordReader::next() {
  while (const std::optional<Line> line = next_line()) {
    Record record;
    record.line = line->number;
    try {
      if (line->is_too_long) {
        throw LimitError("the line is longer than the limit of {} bytes", max_line_bytes);
      }
      // A column of row numbers may be headed "#".
      const bool may_be_header = line->text.find_first_of(",;\t") == 1 && !header_;
      if (auto header = is_blank_or_comment(line->text, false) && !may_be_header
                            ? std::nullopt
                            : as_header(line->text)) {
        header_ = std::move(header);
        continue;
      }
      if (is_blank_or_comment(line->text, header_.has_value())) {
        note_if_like_a_row(*line);
        continue;
      }
      if (is_title(*line)) {
        if (!is_blank_or_comment(line->text, true)) {
          note_(
              fmt::format("line {} is above the header and was taken to be a title", line->number));
        }
        continue;
      }
      if (is_json(line->text)) {
        read_json_object(line->text, record);
      } else if (header_) {
        read_row(*line, record);
      } else if (is_json_list(line->text)) {
        throw InputError(
            "this is a JSON list; JSON Lines has one whole object a line, as from jq -c '.[]'");
      } else {
        record.fields[Record::board] = trim(line->text.substr(0, line->text.find('#')));
      }
    } catch (const InputError& error) {
      record.error = error.what();
    }
    has_given_record_ = true;
    return record;
  }
  return std::nullopt;
}

}  // namespace plybase

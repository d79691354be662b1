#include "notation/stream/entry_reader.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "notation/formats/ggf.h"
#include "notation/formats/pgn.h"
#include "notation/formats/printed_board.h"
#include "notation/formats/unwrap.h"

namespace plybase {
namespace {

constexpr int most_lines_of_board = 32;

// Follows the brackets of JSON, or of Python's like of it, as its text grows.
class BracketCounter {
 public:
  // The length of the first value, once its brackets and quotation marks have closed.
  std::optional<std::size_t> operator()(std::string_view text) {
    for (; at_ < text.size(); ++at_) {
      const char byte = text[at_];
      if (quote_ != 0) {
        if (byte == '\\') ++at_;
        if (byte == quote_) quote_ = 0;
        if (quote_ == 0 && depth_ == 0) return at_ + 1;
      } else if (byte == '"' || byte == '\'') {
        quote_ = byte;
      } else if (byte == '{' || byte == '[') {
        ++depth_;
      } else if (depth_ == 0 && (byte == ',' || byte == ']' || byte == '\n')) {
        return at_;
      } else if ((byte == '}' || byte == ']') && --depth_ <= 0) {
        return at_ + 1;
      }
    }
    return std::nullopt;
  }

 private:
  std::size_t at_ = 0;
  int depth_ = 0;
  char quote_ = 0;
};

bool begins_json_list(std::string_view text) {
  if (!text.starts_with('[')) return false;
  text = trim(text.substr(1));
  return text.empty() || text == "]" || text.starts_with('{');
}

// An object whose line ends after a brace or a comma, or the first row of an array as NumPy prints
// it. Any other line that is cut short gets its error at once, which a coprocess may be waiting
// for.
bool goes_on_below(std::string_view text) {
  const bool is_object = text.starts_with('{') && (text.size() == 1 || text.ends_with(','));
  const bool is_array = text.starts_with("[[") && (text.ends_with(']') || text.ends_with("],"));
  return (is_object || is_array) && !BracketCounter()(text);
}

}  // namespace

bool EntryReader::has_entry_ready() {
  if (!put_back_ && lines_.has_line_ready()) put_back_ = lines_.next();
  if (!put_back_) return false;
  const std::string_view text = trim(std::string_view(put_back_->text).substr(taken_));
  return !is_in_list_ && !text.empty() && text.find_first_of("#%`~([") != 0 && text.back() != ',' &&
         text.size() > 1 && text.find_first_not_of(",;\t|\" ") != std::string_view::npos &&
         !text.starts_with("\"#") && !begins_printed_board(text);
}

std::optional<Line> EntryReader::next_line() {
  if (!put_back_) return lines_.next();
  put_back_->text.erase(0, std::exchange(taken_, 0));
  return std::exchange(put_back_, std::nullopt);
}

template <class EndOf>
InputEntry EntryReader::gather(Line first, EndOf end_of) {
  InputEntry entry{std::move(first), true};
  std::size_t last_line = entry.number;
  std::optional<std::size_t> end;
  while (!(end = end_of(entry.text))) {
    const std::optional<Line> more = next_line();
    if (!more) return entry;
    if (more->is_too_long || entry.text.size() > max_line_bytes)
      return {{entry.number, "", true}, true};
    if (!more->is_later_chunk) entry.text += '\n';
    entry.text += more->text;
    last_line = more->number;
  }
  ensure(*end > 0, "an entry is empty, so reading would never get on");
  if (!trim(std::string_view(entry.text).substr(*end)).empty()) {
    std::string whole = entry.text.substr(0, *end);
    put_back_ = Line{last_line, std::exchange(entry.text, std::move(whole))};
    taken_ = *end;
  }
  return entry;
}

// A game ends with a blank line or the next game's tags.
InputEntry EntryReader::gather_pgn(Line first) {
  InputEntry entry{std::move(first), true};
  bool has_moves = !trim(entry.text).ends_with(']');
  bool is_past_tags = false;
  while (entry.text.size() <= max_line_bytes && (put_back_ = next_line())) {
    const std::string_view text = trim(put_back_->text);
    if (is_markdown_fence(text) ||
        (is_pgn(text) ? has_moves || is_past_tags : has_moves && text.empty()))
      break;
    is_past_tags = !is_pgn(text);
    has_moves = has_moves || (is_past_tags && !text.empty());
    (entry.text += '\n') += text;
    put_back_.reset();
  }
  return entry;
}

// Nothing if the line had no more of the list's items.
std::optional<InputEntry> EntryReader::next_in_list(Line line) {
  const std::size_t start = line.text.find_first_not_of(" \t\n,");
  if (start == std::string::npos) return std::nullopt;
  line.text.erase(0, start);
  if (line.text[0] != ']') return gather(std::move(line), BracketCounter());
  is_in_list_ = false;
  put_back_ = std::move(line);
  taken_ = 1;
  return std::nullopt;
}

std::optional<InputEntry> EntryReader::next(bool is_in_table) {
  // Most programs write a whole list on one line.
  lines_.cut_lines_if(is_in_table ? nullptr : begins_json_list);
  while (std::optional<Line> line = next_line()) {
    const std::string_view text = trim(line->text);
    if (is_markdown_fence(text)) continue;
    if (is_in_table || line->is_too_long) return InputEntry{std::move(*line)};
    if (is_in_list_) {
      if (std::optional<InputEntry> entry = next_in_list(std::move(*line))) return entry;
    } else if (begins_json_list(text)) {
      is_in_list_ = has_seen_json_list_ = true;
      taken_ = line->text.find('[') + 1;
      put_back_ = std::move(line);
    } else if (is_ggf(text)) {
      return gather(std::move(*line), EndOfGgf());
    } else if (is_pgn(text)) {
      return gather_pgn(std::move(*line));
    } else if (goes_on_below(text)) {
      return gather(std::move(*line), [brackets = BracketCounter()](std::string_view all) mutable {
        // The side to move may follow an array.
        return brackets(all) ? std::optional(all.size()) : std::nullopt;
      });
    } else if (begins_printed_board(line->text)) {
      return gather(std::move(*line), [lines = 0](std::string_view all) mutable {
        const bool ends =
            is_whole_printed_board(all) || all.ends_with('\n') || ++lines == most_lines_of_board;
        return ends ? std::optional(all.size()) : std::nullopt;
      });
    } else {
      return InputEntry{std::move(*line)};
    }
  }
  if (!std::exchange(is_in_list_, false)) return std::nullopt;
  throw InputError("the JSON list is cut short: it does not end with ']'");
}

}  // namespace plybase

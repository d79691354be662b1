#include "notation/stream/entry_reader.h"

#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "notation/formats/json.h"

namespace plybase {

bool EntryReader::has_entry_ready() {
  if (binary_format_ != nullptr || closer_ != 0 || (!line_ && !lines_.has_line_ready()) ||
      !has_line())
    return false;
  const std::string_view text = trim(rest());
  if (text.size() < 2 || text.find_first_of("#%`~[") == 0 || text.starts_with("\"#") ||
      text.find_first_not_of(",;\t|\" ") == std::string_view::npos || begins_json_table(text))
    return false;
  const Format* format = text_format_of(rest());
  const EndFinder find_end =
      format != nullptr && format->find_end != nullptr ? format->find_end(rest()) : nullptr;
  return !find_end || find_end(rest());
}

bool EntryReader::has_line() {
  if (!line_) {
    line_ = lines_.next();
    taken_ = 0;
  }
  return line_.has_value();
}

void EntryReader::advance(std::size_t bytes) {
  taken_ += bytes;
  if (trim(rest()).empty()) line_.reset();
}

InputEntry EntryReader::take_line() {
  InputEntry entry{std::move(*std::exchange(line_, std::nullopt))};
  entry.text.erase(0, taken_);
  return entry;
}

// Adds lines until the end is found. What follows it stays to be read.
InputEntry EntryReader::gather(const EndFinder& find_end) {
  if (const std::optional<std::size_t> end = find_end(rest())) {
    ensure(*end > 0, "an entry is empty, so reading would never get on");
    InputEntry entry{{line_->number, std::string(rest().substr(0, *end))}, true};
    advance(*end);
    return entry;
  }
  InputEntry entry = take_line();
  entry.is_framed = true;
  for (; has_line(); line_.reset()) {
    if (line_->is_too_long || entry.text.size() > max_line_bytes) {
      line_.reset();
      return {{entry.number, "", true}, true};
    }
    if (!line_->is_later_chunk) entry.text += '\n';
    const std::size_t start = entry.text.size();
    entry.text += line_->text;
    if (const std::optional<std::size_t> end = find_end(entry.text)) {
      entry.text.resize(*end);
      advance(std::max(*end, start) - start);
      break;
    }
  }
  return entry;
}

std::optional<InputEntry> EntryReader::next_binary() {
  std::optional<std::string> bytes =
      cut_bytes_([&](std::size_t count) { return lines_.take_bytes(count); });
  if (!bytes) return std::nullopt;
  return InputEntry{{++binary_entries_, std::move(*bytes)}, true, binary_format_};
}

// Whether a JSON list or table begins here.
bool EntryReader::open_container() {
  if (trim(rest()) == "{") {
    // Only its first key tells what it is.
    const std::size_t number = take_line().number;
    const std::string below = has_line() ? line_->text : "";
    if (begins_json_table("{" + below)) {
      closer_ = '}';
      return true;
    }
    line_ = Line{number, "{\n" + below, line_ && line_->is_too_long};
    return false;
  }
  const bool is_list = begins_json_list(rest());
  if (!is_list && !begins_json_table(rest())) return false;
  has_seen_json_list_ = has_seen_json_list_ || is_list;
  closer_ = is_list ? ']' : '}';
  advance(rest().find_first_of("[{") + 1);
  return true;
}

// Nothing if the line has no more items. A table's member becomes an object of its own.
std::optional<InputEntry> EntryReader::next_in_container() {
  const std::size_t start = rest().find_first_not_of(" \t\n,");
  const bool is_closed = start != std::string_view::npos && rest()[start] == closer_;
  if (start == std::string_view::npos || is_closed) {
    advance(is_closed ? start + 1 : rest().size());
    if (is_closed) closer_ = 0;
    return std::nullopt;
  }
  taken_ += start;
  InputEntry entry = gather(EndOfJson(closer_ == '}'));
  if (closer_ == '}') entry.text = '{' + entry.text + '}';
  return entry;
}

InputEntry EntryReader::next_in_text(bool is_in_table) {
  const Format* format = text_format_of(rest());
  const bool may_be_framed = format != nullptr && format->find_end != nullptr &&
                             (!is_in_table || format->stands_among_rows) &&
                             !(follows_plain_line_ && format->needs_gap_above != nullptr &&
                               format->needs_gap_above(rest()));
  const EndFinder find_end = may_be_framed ? format->find_end(rest()) : nullptr;
  InputEntry entry = find_end ? gather(find_end) : take_line();
  // Such a line with nothing below it may be a title.
  if (find_end && format->needs_gap_above != nullptr && format->needs_gap_above(entry.text))
    entry.is_framed = false;
  const std::string_view text = trim(entry.text);
  follows_plain_line_ = !entry.is_framed && !text.empty() && !text.starts_with('#');
  return entry;
}

std::optional<InputEntry> EntryReader::next(bool is_in_table) {
  if (!std::exchange(has_begun_, true) && !lines_.peek_bytes(1).empty()) {
    binary_format_ = binary_format_of(lines_.peek_bytes(1));
    if (binary_format_ != nullptr) cut_bytes_ = binary_format_->cut_bytes();
  }
  if (binary_format_ != nullptr) return next_binary();
  // Most programs write a whole list or table on one line.
  const auto begins_container = [](std::string_view text) {
    return begins_json_list(text) || begins_json_table(text);
  };
  lines_.cut_lines_if(is_in_table ? nullptr : +begins_container);
  while (has_line()) {
    if (line_->is_too_long) return take_line();
    if (is_markdown_fence(rest())) {
      line_.reset();
    } else if (closer_ != 0) {
      if (std::optional<InputEntry> entry = next_in_container()) return entry;
    } else if (is_in_table || !open_container()) {
      return line_->is_too_long ? take_line() : next_in_text(is_in_table);
    }
  }
  const char closer = std::exchange(closer_, 0);
  if (closer == 0) return std::nullopt;
  throw InputError("the JSON {} is cut short: it does not end with '{}'",
                   closer == ']' ? "list" : "object", closer);
}

}  // namespace plybase

// UTF-8 from a file or a pipe, in constant memory, whatever the encoding and the line ends. It
// never reads further than it must, so it can serve a coprocess.
#pragma once

#include <iconv.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace plybase {

constexpr std::size_t max_line_bytes = 1 << 20;
// Of an entry of several lines, and of a line that is passed over.
constexpr std::size_t max_entry_bytes = 64 << 20;

struct Line {
  std::size_t number = 0;
  std::string text;
  // Then `text` is empty.
  bool is_too_long = false;
};

class LineReader {
 public:
  using Deadline = std::chrono::steady_clock::time_point;
  static Deadline deadline_in(double seconds) {
    return std::chrono::steady_clock::now() +
           std::chrono::microseconds(static_cast<std::int64_t>(seconds * 1e6));
  }

  // The descriptor stays open. `name` is for errors.
  LineReader(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  // For input that is all there.
  static LineReader of_text(std::string bytes, std::string name);
  // As section 3.1 of GTP's version 2 says, only LF ends a line, a tab is a blank, and other
  // control characters are dropped.
  static LineReader of_gtp(int descriptor, std::string name);

  // Nothing at the end of the input, or when the deadline passes.
  std::optional<Line> next(std::optional<Deadline> deadline = std::nullopt);
  bool has_ended() const { return has_ended_; }
  // Whether next() can return a line without waiting.
  bool has_line_ready() const { return text_.find('\n', start_) != std::string::npos; }

  // Looking ahead, where every line ends in LF. Each call ends the life of earlier views.
  // All the text that is there, which is `count` bytes or more unless the input ends.
  std::string_view peek(std::size_t count);
  // The rest of the line from that far ahead, but just one byte more than a line may have.
  std::optional<std::string_view> peek_line(std::size_t offset);
  std::size_t end_of_line(std::size_t offset) {
    return offset + peek_line(offset).value_or("").size();
  }
  // Takes text that has been looked at, and a line end right after it.
  Line take(std::size_t count);
  // While this is set, whatever needs more input throws WouldWait, and takes nothing.
  struct WouldWait {};
  void forbid_waiting(bool is_forbidden) { may_wait_ = !is_forbidden; }

  // For a binary file, in the place of all that. Both give fewer bytes only at the end.
  std::string_view peek_bytes(std::size_t count);
  std::string take_bytes(std::size_t count);

 private:
  void read_more();
  void decode();

  int descriptor_;
  std::string name_;
  bool is_gtp_ = false;
  std::optional<Deadline> deadline_;
  bool may_wait_ = true;
  bool has_ended_ = false;
  std::string bytes_;
  std::size_t bytes_taken_ = 0;
  bool knows_encoding_ = false;
  std::unique_ptr<void, int (*)(iconv_t)> converter_{nullptr, iconv_close};
  bool is_malformed_ = false;
  bool follows_return_ = false;
  std::string text_;
  std::size_t start_ = 0;
  std::size_t number_ = 1;
  // Of a line that is too long: how much has been thrown away.
  std::size_t skipped_ = 0;
};

}  // namespace plybase

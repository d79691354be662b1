// Lines of UTF-8 from a file or a pipe, in constant memory, whatever the encoding's marks and the
// line ends. It never reads further than it must, so it can serve a coprocess.
#pragma once

#include <iconv.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace plybase {

constexpr std::size_t max_line_bytes = 1 << 20;

struct Line {
  std::size_t number = 0;
  std::string text;
  // Then `text` is empty.
  bool is_too_long = false;
  // It goes on from the chunk before, with no line break between them.
  bool is_later_chunk = false;
};

class LineReader {
 public:
  using Deadline = std::chrono::steady_clock::time_point;
  static Deadline deadline_in(double seconds) {
    return std::chrono::steady_clock::now() +
           std::chrono::microseconds(static_cast<std::int64_t>(seconds * 1e6));
  }

  // The descriptor stays open. `name` is for errors.
  LineReader(int descriptor, std::string name);
  // For input that is all there.
  static LineReader of_text(std::string bytes, std::string name);
  // As section 3.1 of GTP's version 2 says, only LF ends a line, a tab is a blank, and other
  // control characters are dropped.
  static LineReader of_gtp(int descriptor, std::string name);

  // Nothing at the end of the input, or when the deadline passes.
  std::optional<Line> next(std::optional<Deadline> deadline = std::nullopt);
  // For a binary file, in the place of lines. Both give fewer bytes only at the end of the input.
  std::string_view peek_bytes(std::size_t count);
  std::string take_bytes(std::size_t count);
  bool has_ended() const { return has_ended_; }
  // Whether next() can return a line without waiting.
  bool has_line_ready();
  // From now on a line that would be too long comes in chunks, if its first chunk passes this test.
  void cut_lines_if(bool (*test)(std::string_view)) { may_cut_ = test; }

 private:
  std::optional<Line> take_line();
  std::optional<Line> take_chunk(std::size_t end);
  std::size_t find_line_end();
  bool fill(std::optional<Deadline> deadline);
  void detect_encoding();
  void decode();

  int descriptor_;
  std::string name_;
  bool is_gtp_ = false;
  bool knows_encoding_ = false;
  std::unique_ptr<void, int (*)(iconv_t)> from_utf16_{nullptr, iconv_close};
  std::string undecoded_;
  std::size_t bytes_taken_ = 0;
  std::string text_;
  std::size_t start_ = 0;
  std::size_t lines_ = 0;
  bool after_return_ = false;
  // Of a line that is too long: how much has been thrown away.
  std::size_t skipped_ = 0;
  bool (*may_cut_)(std::string_view) = nullptr;
  bool is_cutting_ = false;
  bool has_ended_ = false;
  bool is_malformed_ = false;
};

}  // namespace plybase

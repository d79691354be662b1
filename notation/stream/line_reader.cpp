#include "notation/stream/line_reader.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "base/request_clock.h"

namespace plybase {
namespace {

constexpr std::size_t chunk_bytes = 1 << 14;

// Files that were joined may have one on any line.
std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

}  // namespace

LineReader::LineReader(int descriptor, std::string name)
    : descriptor_(descriptor), name_(std::move(name)) {}

LineReader LineReader::of_text(std::string bytes, std::string name) {
  LineReader reader(-1, std::move(name));
  reader.undecoded_ = std::move(bytes);
  reader.has_ended_ = true;
  return reader;
}

LineReader LineReader::of_gtp(int descriptor, std::string name) {
  LineReader reader(descriptor, std::move(name));
  reader.is_gtp_ = reader.knows_encoding_ = true;
  return reader;
}

std::optional<Line> LineReader::next(std::optional<Deadline> deadline) {
  while (true) {
    check_clock();
    // A coprocess whose first line is empty sends no second byte to tell by.
    if (deadline && undecoded_ == "\n") knows_encoding_ = true;
    if (!knows_encoding_) detect_encoding();
    if (knows_encoding_ && !undecoded_.empty()) decode();
    if (std::optional<Line> line = take_line()) return line;
    // Only now, so that the lines before the fault are read however the bytes arrived.
    if (is_malformed_) throw InputError("{} is not valid UTF-16", name_);
    if (has_ended_ || !fill(deadline)) return std::nullopt;
  }
}

std::string_view LineReader::peek_bytes(std::size_t count) {
  while (undecoded_.size() - bytes_taken_ < count && !has_ended_) {
    undecoded_.erase(0, std::exchange(bytes_taken_, 0));
    fill(std::nullopt);
  }
  return std::string_view(undecoded_).substr(bytes_taken_, count);
}

std::string LineReader::take_bytes(std::size_t count) {
  check_clock();
  std::string bytes(peek_bytes(count));
  bytes_taken_ += bytes.size();
  return bytes;
}

bool LineReader::has_line_ready() {
  return find_line_end() != std::string::npos;
}

// CR, LF and CRLF all end a line.
std::size_t LineReader::find_line_end() {
  if (after_return_ && start_ < text_.size()) {
    if (text_[start_] == '\n') ++start_;
    after_return_ = false;
  }
  const auto end = std::find_if(text_.begin() + static_cast<std::ptrdiff_t>(start_), text_.end(),
                                [](char byte) { return byte == '\n' || byte == '\r'; });
  return end == text_.end() ? std::string::npos : end - text_.begin();
}

// `end` is as far as the line is known to go.
std::optional<Line> LineReader::take_chunk(std::size_t end) {
  if (end - start_ <= (is_cutting_ ? chunk_bytes : max_line_bytes)) return std::nullopt;
  std::string_view chunk = std::string_view(text_).substr(start_, chunk_bytes);
  if (!is_cutting_) {
    chunk = without_byte_order_mark(chunk);
    if (skipped_ != 0 || may_cut_ == nullptr || !may_cut_(chunk)) return std::nullopt;
    ++lines_;
  }
  start_ += chunk_bytes;
  return Line{lines_, std::string(chunk), false, std::exchange(is_cutting_, true)};
}

std::optional<Line> LineReader::take_line() {
  std::size_t end = find_line_end();
  if (std::optional<Line> chunk = take_chunk(std::min(end, text_.size()))) return chunk;
  if (skipped_ + std::min(end, text_.size()) - start_ > 64 * max_line_bytes) {
    throw LimitError("{} line {} does not end; the limit is {} bytes a line", name_, lines_ + 1,
                     max_line_bytes);
  }
  if (end == std::string::npos) {
    if (text_.size() - start_ > max_line_bytes) {
      skipped_ += text_.size() - std::exchange(start_, text_.size());
    }
    if (!has_ended_ || is_malformed_ || (start_ == text_.size() && skipped_ == 0))
      return std::nullopt;
    end = text_.size();
  }
  if (!is_cutting_) ++lines_;
  Line line{lines_,
            {},
            std::exchange(skipped_, 0) + end - start_ > max_line_bytes,
            std::exchange(is_cutting_, false)};
  const std::string_view text = std::string_view(text_).substr(start_, end - start_);
  if (!line.is_too_long) line.text = line.is_later_chunk ? text : without_byte_order_mark(text);
  after_return_ = end < text_.size() && text_[end] == '\r';
  start_ = std::min(end + 1, text_.size());
  return line;
}

// Returns false if the deadline passes first.
bool LineReader::fill(std::optional<Deadline> deadline) {
  int wait = -1;
  if (deadline) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(*deadline - Deadline::clock::now());
    wait = static_cast<int>(std::max<std::int64_t>(left.count(), 0));
  }
  pollfd input{descriptor_, POLLIN, 0};
  const int ready = poll(&input, 1, wait);
  if (ready == 0) return false;

  std::array<char, 1 << 16> buffer;
  const ssize_t got = ready < 0 ? -1 : read(descriptor_, buffer.data(), buffer.size());
  if (got < 0 && errno != EINTR && errno != EAGAIN) {
    throw SystemError("cannot read {}: {}", name_, std::strerror(errno));
  }
  has_ended_ = got == 0;
  undecoded_.append(buffer.data(), std::max<ssize_t>(got, 0));
  text_.erase(0, std::exchange(start_, 0));
  return true;
}

// UTF-16 shows in a byte-order mark, or in a zero byte beside the first character.
void LineReader::detect_encoding() {
  if (undecoded_.size() < 2) {
    knows_encoding_ = has_ended_;
    return;
  }
  knows_encoding_ = true;
  const bool first_is_zero = undecoded_[0] == 0;
  const bool second_is_zero = undecoded_[1] == 0;
  const bool is_little = undecoded_.starts_with("\xFF\xFE") || (second_is_zero && !first_is_zero);
  const bool is_big = undecoded_.starts_with("\xFE\xFF") || (first_is_zero && !second_is_zero);
  if (!is_little && !is_big) return;
  iconv_t converter = iconv_open("UTF-8", is_little ? "UTF-16LE" : "UTF-16BE");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw SystemError("cannot read {}: this system does not convert UTF-16", name_);
  }
  from_utf16_.reset(converter);
}

void LineReader::decode() {
  if (is_gtp_) {
    std::ranges::replace(undecoded_, '\t', ' ');
    std::erase_if(undecoded_,
                  [](unsigned char byte) { return (byte < ' ' && byte != '\n') || byte == 127; });
  }
  if (!from_utf16_) {
    text_ += std::exchange(undecoded_, {});
    return;
  }
  std::string converted(undecoded_.size() * 2, '\0');
  char* in = undecoded_.data();
  char* out = converted.data();
  std::size_t in_left = undecoded_.size();
  std::size_t out_left = converted.size();
  const bool failed = iconv(from_utf16_.get(), &in, &in_left, &out, &out_left) == SIZE_MAX;
  is_malformed_ = failed && (errno == EILSEQ || has_ended_);
  text_.append(converted.data(), out);
  undecoded_.erase(0, undecoded_.size() - in_left);
}

}  // namespace plybase

#include "notation/stream/line_reader.h"

#include <poll.h>
#include <rapidjson/encodedstream.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "base/request_clock.h"

namespace plybase {
namespace {

constexpr std::size_t block_bytes = 1 << 16;

// From the encoding that the first four bytes show. Null for UTF-8.
iconv_t open_converter(const std::string& head) {
  constexpr std::array names = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
  rapidjson::MemoryStream bytes(head.data(), head.size());
  const auto type =
      rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>(bytes).GetType();
  iconv_t converter = type == rapidjson::kUTF8 ? nullptr : iconv_open("UTF-8", names[type]);
  if (reinterpret_cast<std::intptr_t>(converter) != -1) return converter;
  throw SystemError("this system does not convert {}; save the text as UTF-8", names[type]);
}

}  // namespace

LineReader LineReader::of_text(std::string bytes, std::string name) {
  LineReader reader(-1, std::move(name));
  reader.bytes_ = std::move(bytes);
  reader.has_ended_ = true;
  return reader;
}

LineReader LineReader::of_gtp(int descriptor, std::string name) {
  LineReader reader(descriptor, std::move(name));
  reader.is_gtp_ = reader.knows_encoding_ = true;
  return reader;
}

std::optional<Line> LineReader::next(std::optional<Deadline> deadline) try {
  deadline_ = deadline;
  std::optional<std::string_view> line = peek_line(0);
  for (; line && line->size() > max_line_bytes; line = peek_line(0)) {
    if (!may_wait_) throw WouldWait();
    start_ += line->size();
    if ((skipped_ += line->size()) > max_entry_bytes)
      throw LimitError("{} line {} does not end; the limit is {} bytes a line", name_, number_,
                       max_line_bytes);
  }
  if (!line && skipped_ == 0) return std::nullopt;
  Line taken = take(line.value_or("").size());
  return std::exchange(skipped_, 0) == 0 ? std::move(taken) : Line{taken.number, "", true};
} catch (const WouldWait&) {
  if (!may_wait_) throw;
  return std::nullopt;
}

std::string_view LineReader::peek(std::size_t count) {
  if (count > max_entry_bytes + 2 * max_line_bytes)
    throw LimitError("{} line {} begins an entry that does not end within 64 MiB", name_, number_);
  while (text_.size() - start_ < count) {
    decode();
    if (text_.size() - start_ >= count || (has_ended_ && bytes_.empty())) break;
    // Only now, so that the lines before the fault are read however the bytes arrived.
    if (is_malformed_) throw InputError("{} is not valid UTF-16 or UTF-32", name_);
    read_more();
  }
  return std::string_view(text_).substr(start_);
}

std::optional<std::string_view> LineReader::peek_line(std::size_t offset) {
  check_clock();
  for (std::size_t seen = offset;;) {
    const std::string_view text = peek(seen + 1).substr(0, offset + max_line_bytes + 1);
    if (text.size() <= offset) return std::nullopt;
    const std::size_t end = text.find('\n', seen);
    if (end == std::string_view::npos && std::exchange(seen, text.size()) < text.size()) continue;
    // Files that were joined may have a byte-order mark on any line.
    if (offset != 0 || !text.starts_with("\uFEFF")) return text.substr(offset, end - offset);
    start_ += 3;
    seen = 0;
  }
}

Line LineReader::take(std::size_t count) {
  Line line{number_, text_.substr(start_, count)};
  start_ += line.text.size();
  const bool ends_line = start_ < text_.size() && text_[start_] == '\n';
  start_ += ends_line ? 1 : 0;
  number_ += std::ranges::count(line.text, '\n') + (ends_line ? 1 : 0);
  return line;
}

std::string_view LineReader::peek_bytes(std::size_t count) {
  while (bytes_.size() - bytes_taken_ < count && !has_ended_) read_more();
  return std::string_view(bytes_).substr(bytes_taken_, count);
}

std::string LineReader::take_bytes(std::size_t count) {
  check_clock();
  std::string bytes(peek_bytes(count));
  bytes_taken_ += bytes.size();
  return bytes;
}

void LineReader::read_more() {
  if (!may_wait_) throw WouldWait();
  check_clock();
  int wait = -1;
  if (deadline_) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(*deadline_ - Deadline::clock::now());
    wait = static_cast<int>(std::max<std::int64_t>(left.count(), 0));
  }
  pollfd input{descriptor_, POLLIN, 0};
  const int ready = poll(&input, 1, wait);
  if (ready == 0) throw WouldWait();
  std::array<char, block_bytes> buffer;
  const ssize_t got = ready < 0 ? -1 : read(descriptor_, buffer.data(), buffer.size());
  if (got < 0 && errno != EINTR && errno != EAGAIN)
    throw SystemError("cannot read {}: {}", name_, std::strerror(errno));
  has_ended_ = got == 0;
  bytes_.erase(0, std::exchange(bytes_taken_, 0));
  bytes_.append(buffer.data(), std::max<ssize_t>(got, 0));
}

void LineReader::decode() {
  if (!knows_encoding_) {
    // A coprocess may send no more than one short line.
    if (bytes_.size() < 4 && !has_ended_ && bytes_.find_first_of("\r\n") == std::string::npos)
      return;
    converter_.reset(open_converter(bytes_.substr(0, 4) + "    "));
    knows_encoding_ = true;
  }
  std::string decoded;
  if (converter_) {
    decoded.resize(bytes_.size() * 2);
    char* in = bytes_.data();
    char* out = decoded.data();
    std::size_t in_left = bytes_.size();
    std::size_t out_left = decoded.size();
    const bool failed = iconv(converter_.get(), &in, &in_left, &out, &out_left) == SIZE_MAX;
    is_malformed_ = failed && (errno == EILSEQ || has_ended_);
    decoded.resize(decoded.size() - out_left);
    bytes_.erase(0, bytes_.size() - in_left);
  } else {
    decoded.swap(bytes_);
  }
  text_.erase(0, std::exchange(start_, 0));
  if (!is_gtp_ && !follows_return_ && decoded.find('\r') == std::string::npos) {
    text_ += decoded;
    return;
  }
  for (const char byte : decoded) {
    const bool is_control = (byte >= 0 && byte < ' ' && byte != '\n') || byte == 127;
    if (is_gtp_ && is_control) {
      if (byte == '\t') text_ += ' ';
    } else if (!std::exchange(follows_return_, byte == '\r') || byte != '\n') {
      text_ += byte == '\r' ? '\n' : byte;
    }
  }
}

}  // namespace plybase

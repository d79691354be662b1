// Cuts input into entries. Most are one line. One that has a format may take several lines, share
// one, or be a record of a binary file.
#pragma once

#include "notation/formats/format.h"
#include "notation/stream/line_reader.h"

namespace plybase {

struct InputEntry : Line {
  // It has a format or is an item of a JSON list, and so is neither a header nor a table's row.
  bool is_framed = false;
  const Format* binary_format = nullptr;
};

class EntryReader {
 public:
  explicit EntryReader(LineReader lines) : lines_(std::move(lines)) {}

  // In a table, a row may begin as a format does.
  std::optional<InputEntry> next(bool is_in_table);
  // Whether a line is there that will not have to wait for more.
  bool has_entry_ready();
  bool has_seen_json_list() const { return has_seen_json_list_; }

 private:
  bool has_line();
  std::string_view rest() const { return std::string_view(line_->text).substr(taken_); }
  void advance(std::size_t bytes);
  InputEntry take_line();
  InputEntry gather(const EndFinder& find_end);
  std::optional<InputEntry> next_binary();
  bool open_container();
  std::optional<InputEntry> next_in_container();
  InputEntry next_in_text(bool is_in_table);

  LineReader lines_;
  std::optional<Line> line_;
  // How much of that line has been read.
  std::size_t taken_ = 0;
  bool has_begun_ = false;
  const Format* binary_format_ = nullptr;
  ByteCutter cut_bytes_;
  std::size_t binary_entries_ = 0;
  // The bracket that ends the JSON list or table that is being read, or 0.
  char closer_ = 0;
  bool has_seen_json_list_ = false;
  bool follows_plain_line_ = false;
};

}  // namespace plybase

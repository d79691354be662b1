// Cuts input into entries. Most are one line. A game of GGF or PGN, a printed board, or an object
// in a JSON list may take several lines, or share one.
#pragma once

#include <deque>

#include "notation/stream/line_reader.h"

namespace plybase {

struct InputEntry : Line {
  // It is one of the forms above, and so neither a header nor a table's row.
  bool is_framed = false;
};

class EntryReader {
 public:
  explicit EntryReader(LineReader lines) : lines_(std::move(lines)) {}

  // In a table, a row may begin as those forms do.
  std::optional<InputEntry> next(bool is_in_table);
  // Whether a line is there that will not have to wait for more.
  bool has_entry_ready();
  bool has_seen_json_list() const { return has_seen_json_list_; }

 private:
  std::optional<Line> next_line();
  // Adds lines until `end_of` gives the entry's length. What follows is the next line.
  template <class EndOf>
  InputEntry gather(Line first, EndOf end_of);
  InputEntry gather_pgn(Line first);
  std::optional<InputEntry> next_in_list(Line line);

  LineReader lines_;
  std::optional<Line> put_back_;
  // How much of that line has been read.
  std::size_t taken_ = 0;
  bool is_in_list_ = false;
  bool has_seen_json_list_ = false;
};

}  // namespace plybase

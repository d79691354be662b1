// Entries from plain lines, CSV, TSV, JSON or records of games, as people and spreadsheets save
// them. docs/notation.md lists what is accepted.
#pragma once

#include <deque>
#include <vector>

#include "notation/record.h"
#include "notation/stream/entry_reader.h"

namespace plybase {

class RecordReader {
 public:
  // `note` hears of each line that is passed over although it may be meant.
  RecordReader(LineReader lines, Dialect dialect, Notes note);

  // A bad entry comes back with its `error` set, and the reader goes on.
  std::optional<Record> next();
  // Whether next() can return without waiting for the input's writer.
  bool has_record_ready();
  bool has_seen_json_list() const { return lines_.has_seen_json_list(); }

 private:
  struct Header {
    char separator = ',';
    std::vector<std::optional<Record::Column>> columns;
    std::vector<std::string> names;
  };

  std::optional<InputEntry> next_line();
  // Whether `looked_at_` has that line, which may be the next to read.
  bool look_ahead(std::size_t index, bool is_in_table);
  std::optional<Header> as_header_of_several_lines(const Line& line);
  bool passes_over(const InputEntry& line);
  void read_entry(const InputEntry& line, Record& record);
  static std::optional<Header> as_header(const std::string& text);
  bool is_title(const Line& line);
  void note_if_like_a_row(const Line& line) const;
  std::vector<std::string> cells_from(const Line& line, char separator);
  void read_row(const Line& line, Record& record);

  EntryReader lines_;
  Dialect dialect_;
  Notes note_;
  std::deque<InputEntry> looked_at_;
  std::optional<Header> header_;
  bool has_given_record_ = false;
};

}  // namespace plybase

// Entries from plain lines, CSV, TSV or JSON Lines, as people and spreadsheets save them.
// docs/notation.md lists what is accepted.
#pragma once

#include <deque>
#include <vector>

#include "query/input/line_reader.h"
#include "query/input/record.h"

namespace plybase {

class RecordReader {
 public:
  // `note` hears of each line that is passed over although it may be meant.
  RecordReader(int descriptor, std::string name, Notes note);

  // A bad entry comes back with its `error` set, and the reader goes on.
  std::optional<Record> next();
  // Whether next() can return without waiting for the input's writer.
  bool has_record_ready();

 private:
  struct Header {
    char separator = ',';
    std::vector<std::optional<Record::Column>> columns;
    std::vector<std::string> names;
  };

  std::optional<Line> next_line();
  static std::optional<Header> as_header(const std::string& text);
  bool is_title(const Line& line);
  void note_if_like_a_row(const Line& line) const;
  std::vector<std::string> cells_from(const Line& line, char separator);
  void read_row(const Line& line, Record& record);

  LineReader lines_;
  Notes note_;
  std::deque<Line> looked_at_;
  std::optional<Header> header_;
  bool has_given_record_ = false;
};

}  // namespace plybase

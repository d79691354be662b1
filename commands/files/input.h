// The records of a user's file, and the players that such a file describes.
#pragma once

#include "commands/request.h"
#include "notation/stream/record_reader.h"

namespace plybase {

class Input {
 public:
  // A file's name, or - for standard input. In a library call, text with a line break is the
  // content itself. `columns` is false where that option describes another file.
  Input(Request& request, const std::string& name, Notes note, bool takes_columns = true);
  // The content, and what errors call it.
  Input(Request& request, std::string content, std::string label, Notes note);

  const std::string& label() const { return label_; }
  RecordReader& records() { return records_.value(); }
  // Before records are read under another request than the one that has opened it.
  void go_on_in(Request& request);
  // Whether the next record may have to wait for another program.
  bool may_wait() { return !is_whole_ && !records().has_record_ready(); }

 private:
  void start(Request& request, LineReader lines, Notes note, bool takes_columns);

  std::optional<File> file_;
  std::string label_;
  bool is_whole_ = true;
  bool has_cells_ = true;
  std::optional<RecordReader> records_;
};

// "KIND:REST" as its two parts, with the kind in lower case.
std::pair<std::string, std::string> kind_of_player(const std::string& name);
// For Caller::own_player: the player policy:FILE.
std::unique_ptr<Agent> policy_player(Request& request, const PlayerOrder& order);

}  // namespace plybase

// Records from plain lines, tables, JSON or archives of games, as people and spreadsheets save
// them. docs/notation.md lists what is accepted.
#pragma once

#include <deque>
#include <vector>

#include "base/progress.h"
#include "notation/candidate_games.h"
#include "notation/dialects/dialect.h"
#include "notation/stream/entry_reader.h"
#include "notation/stream/table_layout.h"

namespace plybase {

class RecordReader {
 public:
  // With `roles`, the input is a table of such columns. `note` hears of each line that is passed
  // over although it may be meant.
  RecordReader(LineReader lines, const Dialect& dialect, ColumnRoles roles, Notes note);

  // In that game's boards, a # is a blocked cell and begins no comment.
  void expect_boards_of(SharedRules game) { game_ = std::move(game); }
  // Where no game is named: a line that may be a board of one of these is no sure comment.
  void expect_boards_among(CandidateGames::List games) { stored_games_ = std::move(games); }

  // A bad entry comes back with its `error` set, and the reader goes on.
  std::optional<Record> next();
  // Whether next() can return without waiting for the input's writer.
  bool has_record_ready();
  bool has_seen_json_list() const { return entries_.has_seen_json_list(); }

 private:
  std::optional<InputEntry> next_entry();
  // Whether `looked_at_` has that entry, which may be the next to read.
  bool look_ahead(std::size_t index, bool is_in_table);
  std::optional<TableLayout> as_header(const std::string& text) const;
  std::optional<TableLayout> as_header_of_several_lines(const Line& line);
  bool is_header_of_given_roles(const Line& line);
  bool is_title(const Line& line);
  void note_if_like_a_row(const Line& line) const;
  std::size_t start_of_comment(std::string_view text) const;
  bool is_blank_or_comment(std::string_view text, bool in_table) const;
  bool passes_over(const InputEntry& line);
  std::vector<std::string> cells_from(const Line& line);
  Record read_framed(const InputEntry& entry) const;
  Record read_plain_line(const Line& line);
  Record read_entry(const InputEntry& entry);

  EntryReader entries_;
  Dialect dialect_;
  ColumnRoles given_roles_;
  Notes note_;
  SharedRules game_;
  CandidateGames::List stored_games_;
  std::deque<InputEntry> looked_at_;
  std::optional<TableLayout> table_;
  std::string header_line_;
  std::optional<UnknownHeader> unknown_header_;
  bool has_given_record_ = false;
};

}  // namespace plybase

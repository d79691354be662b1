// Records from plain lines, tables, JSON or archives of games, as people and spreadsheets save
// them. docs/notation.md lists what is accepted.
#pragma once

#include "base/progress.h"
#include "notation/candidate_games.h"
#include "notation/dialects/dialect.h"
#include "notation/stream/line_reader.h"
#include "notation/stream/row_columns.h"

namespace plybase {

class RecordReader {
 public:
  // With `roles`, the input is a table of such columns. `note` hears of each line that is passed
  // over although it may be meant.
  RecordReader(LineReader lines, const Dialect& dialect, ColumnRoles roles, Notes note);

  // In that game's boards, a # is a blocked cell and begins no comment. Of a game without cells, a
  // line that names a position is nothing else.
  void expect_boards_of(const SharedGame& game);
  // Where no game is named: a line that may be a board of one of these is no sure comment.
  void expect_boards_among(CandidateGames::List games) { stored_games_ = std::move(games); }

  // A bad entry comes back with its `error` set, and the reader goes on.
  std::optional<Record> next();
  // Whether next() can return without waiting for the input's writer.
  bool has_record_ready();
  // From now on, columns() has those of the record that was read last.
  void keep_columns() { keeps_columns_ = true; }
  const std::vector<RowColumn>& columns() const { return columns_; }
  bool has_seen_json_list() const { return has_seen_json_list_; }

 private:
  // Most are one line. One that is framed has a format, is a drawn board or is an item of a list,
  // and so is neither a header nor a table's row.
  struct Entry : Line {
    enum Kind { plain, framed, title, name } kind = plain;
  };

  // These look ahead, and take nothing until they know the entry's end.
  std::optional<Entry> take_entry();
  std::optional<Entry> take_item();
  bool open_container(std::string head);
  std::size_t length_of_row(std::string text);
  bool is_title(const std::string& text);
  bool names_position(const std::string& line) const;

  // These see one entry. They give nothing for a header, a comment or a title.
  std::optional<Record> read_entry(const Entry& entry);
  Record read_framed(const std::string& text);
  bool take_header(const Line& line);
  void note_if_like_a_row(const Line& line) const;
  std::size_t start_of_comment(std::string_view text) const;
  bool is_blank_or_comment(std::string_view text, bool in_table) const;
  bool is_in_table() const { return (table_ && !table_->refusal) || !given_roles_.empty(); }

  LineReader lines_;
  Dialect dialect_;
  ColumnRoles given_roles_;
  Notes note_;
  // At most one of the two.
  SharedRules game_;
  SharedGame named_game_;
  CandidateGames::List stored_games_;
  // What has_record_ready() has found.
  std::optional<Record> ready_;
  std::exception_ptr failure_;
  std::size_t records_ = 0;
  std::optional<bool> is_wthor_;
  std::uint32_t wthor_games_left_ = 0;
  // The bracket that ends the JSON list or policy that is being read, or 0.
  char closer_ = 0;
  bool has_seen_json_list_ = false;
  std::optional<TableLayout> table_;
  std::string header_line_;
  bool keeps_columns_ = false;
  std::vector<RowColumn> columns_;
  bool has_seen_position_ = false;
  bool follows_plain_line_ = false;
};

}  // namespace plybase

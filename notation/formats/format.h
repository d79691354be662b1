// The records that have more than a board. To add a format, write its file in this folder, declare
// its functions below, and give it a row in format.cpp.
#pragma once

#include "notation/dialects/dialect.h"
#include "notation/record.h"
#include "notation/stream/line_reader.h"

namespace plybase {

struct Format {
  // Whether an entry that begins so has this format. It gets at least the first line.
  bool (*detect)(std::string_view text);
  // The length of the entry that a file has next. If it is null, the entry is one line.
  std::size_t (*length)(LineReader& ahead);
  // Throws InputError.
  Record (*parse)(std::string_view text, const Dialect& dialect);
};

extern const Format object_format;
extern const Format ggf_format;
extern const Format pgn_format;

// Null for a board.
const Format* format_of(std::string_view text);
// Takes apart what stands in the board's place, if it has a format. Throws InputError.
void unwrap(Record& record, const Dialect& dialect);

// Gives a table's cell, or the value of an object's key, its place in the record.
void read_column(std::optional<Record::Column> role, std::string_view name, const TextTree& value,
                 Record& record);
// These two take the game if it has no cells, since only it can tell its boards.
Record read_object(std::string_view text, const Dialect& dialect, const Game* named_game);
// Whether it begins a map whose keys are boards, as a policy is.
bool begins_policy_map(std::string_view text, const Game* named_game);
// The length of the printed value that a file has next, or of a key with its value.
std::size_t length_of_value(LineReader& ahead, bool is_member = false);
// The same for a grid or an array of several lines, or 0 if the file has neither next. A line on
// who moves that follows a board is that board's.
std::size_t length_of_drawn_board(LineReader& ahead, bool follows_board);

// Three backticks or tildes, and perhaps the name of a language.
bool is_markdown_fence(std::string_view line);

// WTHOR's files are binary. `games_left` starts at 0, and a game that is bad has its `error` set.
bool begins_wthor(std::string_view bytes);
std::optional<Record> next_wthor_game(LineReader& file, std::uint32_t& games_left);

}  // namespace plybase

// One entry of an input file, whether it was a plain line, a CSV row or a JSON object.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/progress.h"
#include "notation/dialects/dialect.h"

namespace plybase {

struct Record {
  // `player` is for the names that often, but not always, mean the side to move.
  enum Column : std::size_t {
    board,
    to_move,
    player,
    game,
    moves,
    move,
    probability,
    value,
    columns
  };

  std::size_t line = 0;
  // Empty where the entry has nothing.
  std::array<std::string, columns> fields;
  // The name of a column that has something in this entry and was ignored, if there is one.
  std::string ignored;
  // Why the entry could not be read, if so.
  std::optional<InputError> error;

  const std::string& operator[](Column column) const { return fields[column]; }
};

// The column that a header or a JSON key stands for, in any letter case.
std::optional<Record::Column> column_named(std::string_view name);

// Or a dict as Python prints it. Throws InputError.
void read_json_object(std::string_view text, Dialect dialect, Record& record);

// Returns `read(side)` for the side that the record gives, or for none. Notes what it passed over
// if the result's `side_is_guessed`.
template <class Read>
auto read_with_side(const Record& record, const Notes& note, Read read) {
  const bool tries_player = record[Record::to_move].empty() && !record[Record::player].empty();
  if (tries_player) {
    try {
      return read(record[Record::player]);
    } catch (const InputError&) {
      // It may hold a person's name, or count the sides from 0.
    }
  }
  auto found = read(record[Record::to_move]);
  if (tries_player) {
    note("the column for the player was ignored where it does not fit as the side to move, 1 or 2",
         {});
  } else if (found.side_is_guessed && !record.ignored.empty()) {
    note("the side to move was guessed from the board and the column " + record.ignored +
             " was ignored; name it to_move if it is the side",
         {});
  }
  return found;
}

}  // namespace plybase

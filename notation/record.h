// A position as a user gave it, in parts that are still text: one row of a table, one JSON object,
// one game of an archive, or the arguments of a call.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"

namespace plybase {

// An entry of a Q-table.
struct ActionValue {
  // Empty in a list that has a value for every action, in their order.
  std::string action;
  std::string q;
};

// What a record says besides its position, by name, such as its players.
using Tags = std::vector<std::pair<std::string, std::string>>;

struct Record {
  enum Column : std::size_t {
    board,
    to_move,
    game,
    moves,
    move,
    probability,
    weight,
    value,
    // These names often, but not always, mean `to_move`, `board` and, the last two, `move`.
    player,
    state,
    action,
    best_move,
    q,
    // A table has many of these, which together are the board.
    cells,
    columns
  };
  // The columns that a table or an object has, even if they are empty.
  using Given = std::bitset<columns>;
  // Moves that came without a game: any that they are legal in, or one of Othello.
  enum class GameHint { none, any_that_fits, othello };

  static Record of(std::string game_name, std::string board_text, std::string side = {},
                   std::string transcript = {});

  const std::string& operator[](Column column) const { return fields[column]; }
  bool has_position() const { return !fields[board].empty() || !fields[moves].empty(); }
  // Puts `state`, `action` and `best_move` where they belong, and a `move` with its `q` into
  // `action_values`.
  void settle_columns(Given given);
  // The moves so far will come after these.
  void put_moves_first(std::string first_moves);
  // It passes over empty values, and all after the hundredth.
  void add_tag(std::string_view name, std::string_view text);

  // Of a file, from 1. In a binary file it is the number of the game.
  std::size_t line = 0;
  // Empty where nothing is given.
  std::array<std::string, columns> fields;
  // Played after `moves`, such as those of a call whose board is a whole game.
  std::vector<std::string> later_moves;
  std::vector<ActionValue> action_values;
  // The length of each row, if they came in the shape of a board.
  std::vector<std::size_t> value_rows;
  bool move_is_action = false;
  // The user has named the game, or said what the columns are.
  bool has_stated_game = false;
  bool has_stated_columns = false;
  // A call's moves are played from its board, but a row's may be those that led there.
  enum class Moves { follow_board, likely_follow_board, likely_lead_to_board };
  Moves order = Moves::follow_board;
  // The board's last mark is a cell, and never the side.
  bool board_is_cells_alone = false;

  // What a record of a game says of itself. Its margin is Black's.
  Tags tags;
  std::string own_game;
  GameHint game_hint = GameHint::none;
  std::optional<double> stated_margin;
  double komi = 0;
  std::string_view own_dialect;
  // The observation is that of an agent which has no legal action.
  bool observer_waits = false;

  // Why the entry could not be read, if so.
  std::optional<InputError> error;
  // A plain line that turns out to be no position may be a table's row.
  bool may_be_row = false;
};

// The column that a header or a JSON key stands for, in any letter case.
std::optional<Record::Column> column_named(std::string_view name);
// In lower case, without spaces, dashes and underscores.
std::string plain_column_name(std::string_view name);
// Of several such columns the first counts. Any other column must not be given twice.
constexpr bool may_repeat(Record::Column column) {
  return column >= Record::player;
}

}  // namespace plybase

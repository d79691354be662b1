// Boards, sides and actions as other programs write them, where that would otherwise mean something
// else. To add one, give it a row in the table of dialect.cpp.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/errors.h"
#include "games/rules.h"

namespace plybase {

struct BoardScan;
struct Located;
struct Record;
struct TextTree;

// An entry that only another dialect reads, where others of its file may have fitted both. So
// nothing more of that file should be answered.
class WrongDialect : public InputError {
 public:
  explicit WrongDialect(const InputError& error) : InputError(error) {}
};

// Where a function is null, the dialect is like Plybase's own, which is `Dialect()`. Each may throw
// InputError.
struct Dialect {
  std::string_view name = "plybase";
  // Numbers among moves are actions, and sides are 0 and 1.
  bool counts_actions = false;
  bool counts_sides_from_zero = false;
  // A list with a value for each action has one for a pass, even in a game without passes.
  bool always_lists_pass = false;
  // The user has named it, which settles whatever another dialect would read otherwise.
  bool is_stated = false;
  // What the user says that the first column or cell is, in the place of `counts_actions`.
  std::optional<int> count_from;

  // Whether text that came without a dialect looks like this one's. Only then is it tried, so that
  // a slip gets no far-fetched advice.
  bool (*resembles)(const Record& given) = nullptr;
  // Plybase's own reading and this dialect's, in words. Null if the second is not likely.
  const char* (*doubt)(const Record& given, const Located& own_reading) = nullptr;
  // Then the whole field shares Plybase's reading, so a doubt is only a note.
  bool departs_from_custom = false;
  // For an entry that only this dialect reads: whether others of its file may have fitted both.
  bool (*misleads)(const Record& given, const Located& its_reading) = nullptr;

  // The rest, in the order in which they are asked. The game that text without one must be of, or
  // null.
  const char* (*game_of)(const Record& given) = nullptr;
  // Fills in what the program's own JSON keys say.
  void (*read_keys)(const TextTree& object, Record& record) = nullptr;
  // A transcript in the place of the program's own words for moves. Nothing if it has none of them.
  std::optional<std::string> (*read_move_words)(const Rules& rules,
                                                std::string_view text) = nullptr;
  // Makes one board of an observation's planes, if the cells are such.
  void (*merge_planes)(BoardScan& scan) = nullptr;
  // Whether a side only says that the game is over, or who looks at the board.
  bool (*is_no_side)(std::string_view side) = nullptr;
  // Puts the cells and the side into Plybase's own marks and order.
  void (*translate)(const Rules& rules, const Record& record, BoardScan& scan) = nullptr;
  // Turns Plybase's action into the dialect's, and back.
  int (*renumber)(const Rules& rules, int action) = nullptr;

  bool is_own() const { return name == Dialect().name; }
  int first_number() const { return count_from.value_or(counts_actions ? 0 : 1); }
  bool settles_counting() const { return is_stated || count_from; }
  // Where pieces fall, a number is always a column.
  bool takes_numbers_for_moves(const Rules& rules) const {
    return rules.pieces_fall() || counts_actions || count_from;
  }
};

std::span<const Dialect> other_dialects();
// It keeps the `count_from` of the dialect that it replaces. Throws InputError.
Dialect dialect_named(std::string_view name, const Dialect& replaced = {});

int action_in(const Dialect& dialect, const Game& game, Move move);

}  // namespace plybase

// The notation of any game that is more than placements. In a user's own, positions and moves are
// whatever its user calls them. Those are matched exactly. Only text that names nothing is tried
// without its quotation marks, its padding or a spreadsheet's guard. All of it throws InputError.
#pragma once

#include "notation/dialects/dialect.h"
#include "notation/located.h"
#include "notation/record.h"

namespace plybase {

// A Record takes an empty board for none, so one that is really empty is written so.
constexpr std::string_view empty_board = R"("")";

// The board may have its side after it. Nothing if the text names no position.
std::optional<State> find_named_position(const Game& game, std::string_view text);
Located read_named_record(const SharedGame& game, const Record& record, const Dialect& dialect,
                          std::string_view usual_side);

// The parts between blanks. One in quotation marks is a JSON string, and may have blanks.
std::vector<std::string> quotable_words(std::string_view text);
// Nothing unless it is legal.
std::optional<Move> find_named_move(const Game& game, const State& state, std::string_view text,
                                    const Dialect& dialect = {});
Move parse_named_move(const Game& game, const State& state, std::string_view text,
                      const Dialect& dialect = {});
// From words or a list.
std::vector<Move> parse_named_moves(const Game& game, State state, std::string_view text,
                                    const Dialect& dialect);

// Whether a spreadsheet would run it. CSV puts an apostrophe before such text.
inline bool looks_like_formula(std::string_view text) {
  return text.find_first_of("=+-@\t\r") == 0;
}

}  // namespace plybase

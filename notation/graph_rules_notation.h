// Boards and moves of the games that have GraphRules, as people type them. docs/games.md lists the
// forms. All of it throws InputError.
#pragma once

#include "games/graph_rules.h"
#include "notation/dialects/dialect.h"

namespace plybase {

// The side may stand after the board, in `side`, or else in `usual_side`, which counts only where
// the board leaves it open.
State read_board(const GraphRules& rules, std::string_view text, std::string_view side,
                 std::string_view usual_side, const Dialect& dialect);
// Digits or marks, one for each cell, perhaps with coordinates.
Contents marks_in(const Look& look, std::string_view text);
// As the dialect counts. Nothing for an empty text.
std::optional<Side> read_side(const Game& game, std::string_view text, const Dialect& dialect);

// Nothing unless it is legal.
std::optional<Move> find_typed_move(const GraphRules& rules, const State& state,
                                    std::string_view text, const Dialect& dialect);
// The words of a transcript, with one move in each.
std::vector<std::string> typed_moves(const GraphRules& rules, std::string_view text,
                                     const Dialect& dialect);

}  // namespace plybase

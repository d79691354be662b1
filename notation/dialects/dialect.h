// Boards, sides and actions as other programs write them, where that would otherwise mean something
// else. docs/notation.md has the table.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "games/rules.h"

namespace plybase {

struct BoardScan;

enum class Dialect { plybase, openspiel, kaggle, pgx, pettingzoo, alpha_zero, othello_gpt, uci };
inline constexpr std::array<Dialect, 7> other_dialects = {
    Dialect::openspiel,   Dialect::pgx, Dialect::alpha_zero, Dialect::pettingzoo,
    Dialect::othello_gpt, Dialect::uci, Dialect::kaggle};

// In the place of the name of a PettingZoo agent that has no legal action.
constexpr std::string_view waiting_observer = "player_waiting";

// Throws InputError.
Dialect dialect_named(std::string_view name);
std::string_view dialect_name(Dialect dialect);

// The text as scan_board() can take it: observation planes become one board, and a side that only
// says that the game is over goes.
std::string scannable_board(Dialect dialect, std::string_view text);
std::string scannable_side(Dialect dialect, std::string_view text);
// Puts the cells and the side into Plybase's own digits. Throws InputError.
void translate(const Rules& rules, BoardScan& scan);

// A transcript or a move with the dialect's actions replaced by names. Throws InputError.
std::string with_move_names(Dialect dialect, const Rules& rules, std::string_view text);
int action_in(Dialect dialect, const Rules& rules, Move move);

}  // namespace plybase

// The commands of `plybase`, one file each. main.cpp lists them.
#pragma once

#include <string_view>

#include "query/commands/context.h"
#include "terminal/arguments.h"

namespace plybase {

struct Command {
  std::string_view name;
  std::string_view summary;
  Usage usage;
  // Returns the exit status.
  int (*run)(const Arguments& arguments, Context& context);
};

Command show_command();
Command batch_command();
Command info_command();
Command search_command();
Command tree_command();
Command play_command();
Command review_command();
Command grade_command();
Command sample_command();
Command export_command();
Command verify_command();
Command match_command();
Command gtp_command();
Command serve_command();

// Options that several commands take.
constexpr Option db_option{
    "db", "FILE", "the database (default: $PLYBASE_DB, ./plybase.sqlite, or the installed one)"};
constexpr Option game_option{"game", "GAME", "such as tictactoe, othello-4x4 or connect4-5x4"};
constexpr Option moves_option{"moves", "TRANSCRIPT", "play these moves first, such as 'b2 a1'"};
constexpr Option json_option{"json", "", "print JSON"};
constexpr Option values_option{"values", "none|score|minimax|all",
                               "how much to find out (default: all that is stored or quick)"};
constexpr Option playouts_option{"playouts", "N",
                                 "estimate the random-play values from N random games each"};
constexpr Option seed_option{"seed", "N", "for all that is random (default 1)"};
constexpr Option unsolved_option{"unsolved", "error|skip",
                                 "what to do about a position past --time (default: error)"};
constexpr Option sample_by_option{
    "sample-by", "position|stage|play",
    "how to draw them (default: position, or stage for a game that is not stored whole)"};
constexpr Option engine_input_option{"engine-input", "board|moves",
                                     "what an engine reads (default: board)"};
constexpr Option no_moves_option{"no-moves", "", "the position alone"};
constexpr Option time_option{"time", "SECONDS",
                             "the most to spend on solving one position (default 60)"};
constexpr Option threads_option{"threads", "N", "for solving (default: all cores)"};
constexpr Option memory_option{"memory", "SIZE", "a bound, such as 500M (default: up to 1400M)"};
constexpr Option dialect_option{
    "dialect", "NAME",
    "read boards and actions as openspiel, openspiel-egocentric, kaggle, pgx, pettingzoo, "
    "alpha-zero, othello-gpt, uci or plybase writes them"};
constexpr Option columns_option{"columns", "ROLES",
                                "what a table's columns are, in order: board, cells, to_move, "
                                "moves, move, probability, weight, q, value or -"};
constexpr Option to_move_option{"to-move", "SIDE", "the side to move wherever none is given"};
constexpr Option first_option{"first", "x|o",
                              "the mark that begins in the line games (default: o in output)"};
constexpr Option view_option{"view", "first|mover", "whose signs the cells have (default: first)"};
constexpr Option count_from_option{"count-from", "0|1", "how bare numbers among moves are counted"};
constexpr Option missing_q_option{"missing-q", "zero|never",
                                  "what the agent of a Q-table makes of a move without a value"};
constexpr Option timeout_option{"timeout", "SECONDS",
                                "for each of an engine's answers (default 10)"};
constexpr Option depth_option{"depth", "N", "look N placements ahead (default: to the end)"};
constexpr Option weights_option{
    "weights", "W",
    "Othello's estimate: discs, corners (default), cautious, or CORNER,BESIDE,OTHER"};

}  // namespace plybase

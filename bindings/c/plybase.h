/* Plybase: exact answers for small board games. docs/embedding.md is the guide.
 *
 * Boards. A board is one byte a cell, row by row from the top left: 0 empty, 1 the first player, 2
 * the second. `to_move` is 1 or 2, or 0 where the board tells. Arrays of boards lie one after the
 * other, and a null array of sides counts as all 0.
 *
 * Actions. A move is the column from 0 where pieces fall, and otherwise row * width + column. In
 * Othello the pass is width * height.
 *
 * Errors. A call that can fail returns a status, and plybase_message() then names the cause. Its
 * outputs are then unspecified, and there is nothing to free. No call throws, exits, prints or
 * handles a signal.
 *
 * Threads. Any number of threads may use one handle at once, except that nothing may use a handle
 * while it is being freed, or options while they are being set. Callbacks run on the calling
 * thread, and may call the library.
 *
 * Files. The library changes no database, and holds no lock between calls. A program may have its
 * own connections to the same file, provided that it uses the same shared SQLite library.
 */
#ifndef PLYBASE_H
#define PLYBASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum plybase_status {
  PLYBASE_OK = 0,
  PLYBASE_BAD_INPUT = 1,   /* a wrong board, move, name, option or argument */
  PLYBASE_PAST_LIMIT = 2,  /* too large, or not solved in the time allowed */
  PLYBASE_SYSTEM = 3,      /* a file or the system failed */
  PLYBASE_DAMAGED = 4,     /* a Plybase file that was cut or altered */
  PLYBASE_UNSUPPORTED = 5, /* another program's file, or one of a newer format */
  PLYBASE_NO_MEMORY = 6,
  PLYBASE_STOPPED = 7, /* a callback asked to stop */
  PLYBASE_INTERNAL = 8 /* a fault in Plybase */
} plybase_status;

const char* plybase_version(void);
/* One line on this thread's last failure. It lasts until the thread's next failure. */
const char* plybase_message(void);
/* For the text that a call returns through a `char**`. */
void plybase_free(char* text);

/* Options. Wherever they are taken, null means the defaults. */

typedef struct plybase_options plybase_options;

plybase_status plybase_options_new(plybase_options** options);
/* These refuse an option that the command does not take, which a call would otherwise pass over. */
plybase_status plybase_options_new_for(const char* command, plybase_options** options);
void plybase_options_free(plybase_options* options);
/* The names and values are those of the command line, without the dashes, but for the ones that
 * draw, print or run a program. `dialect` is for the functions that read text, and for the order of
 * a table's and an agent's actions. `name` is what a grade calls the agent. A switch takes "1" or
 * "0". `memory` bounds all that the library holds in the process while the call runs, whichever
 * handle it is for. */
plybase_status plybase_options_set(plybase_options* options, const char* name, const char* value);

/* Called about ten times a second during long work. `total` is 0 if unknown. Return 0 to go on. */
typedef int plybase_progress(void* context, const char* stage, uint64_t done, uint64_t total);
void plybase_options_on_progress(plybase_options* options, plybase_progress* callback,
                                 void* context);
/* Hears what was assumed about the input. Without it, a JSON result has those notes as `notes`. */
typedef void plybase_note(void* context, const char* text);
void plybase_options_on_note(plybase_options* options, plybase_note* callback, void* context);

/* The rules, which need no database. */

typedef struct plybase_game plybase_game;

/* Such as "tictactoe", "othello-6x6" or "connect4"; or a rules file's path, or its text. */
plybase_status plybase_game_new(const char* name, plybase_game** game);
void plybase_game_free(plybase_game* game);
/* The name as files and answers spell it. It lasts as long as the game. */
const char* plybase_game_name(const plybase_game* game);
/* For a rules file's game, the rules as JSON; else empty. It lasts as long as the game. */
const char* plybase_game_rules(const plybase_game* game);
int plybase_game_width(const plybase_game* game);
int plybase_game_height(const plybase_game* game);
/* The number of actions. */
int plybase_game_actions(const plybase_game* game);

/* Reads a position in any notation, or the start if `text` is null or empty, and plays the
 * transcript `moves` unless that is null. */
plybase_status plybase_game_read(const plybase_game* game, const char* text, const char* moves,
                                 const plybase_options* options, uint8_t* board, uint8_t* to_move);
/* Sets `legal`, count by actions, to 1 or 0. A finished game has no legal action. */
plybase_status plybase_game_legal(const plybase_game* game, size_t count, const uint8_t* boards,
                                  const uint8_t* to_move, uint8_t* legal);
/* Plays one action in each position. The results may overwrite the positions. */
plybase_status plybase_game_play(const plybase_game* game, size_t count, const uint8_t* boards,
                                 const uint8_t* to_move, const int32_t* actions,
                                 uint8_t* next_boards, uint8_t* next_to_move);
/* The result of each finished game for the side to move, and NaN where play goes on. */
plybase_status plybase_game_result(const plybase_game* game, size_t count, const uint8_t* boards,
                                   const uint8_t* to_move, double* scores);
/* A legal action's name, such as "b2" or "pass". `name` needs room for 8 bytes. */
plybase_status plybase_game_move_name(const plybase_game* game, const uint8_t* board, int to_move,
                                      int action, char* name);

/* Lookups. */

typedef struct plybase_db plybase_db;

/* A plain or compressed database, or the installed games if `path` is null. */
plybase_status plybase_open(const char* path, plybase_db** db);
void plybase_close(plybase_db* db);
/* The object of `plybase info --json`. */
plybase_status plybase_info_json(plybase_db* db, char** json);
/* As plybase_game_new, but it also finds by its name a rules file's game that the database holds.
 */
plybase_status plybase_game_find(plybase_db* db, const char* name, const plybase_options* options,
                                 plybase_game** game);
/* The same two with options, whose time and callback can end a wait for another program's lock. */
plybase_status plybase_open_with(const char* path, const plybase_options* options, plybase_db** db);
plybase_status plybase_info_json_with(plybase_db* db, const plybase_options* options, char** json);

/* What `plybase COMMAND --json` prints, for show, batch, games, info, search, tree, match, review
 * and grade; the objects of JavaScript's read and choose; and for sample, a line with the `board`
 * and `to_move` of each of `count` positions. `request` is null, or a JSON object of options, with
 * the position as `board` and a file as `file`. Text with a line break stands for a file's content.
 * With a null `db`, everything is solved on the spot. */
plybase_status plybase_command(plybase_db* db, const char* command, const char* request,
                               const plybase_options* options, char** json);

/* For the side to move, or for the player who makes a move. NaN where not found out. */
typedef struct plybase_values {
  double score;
  double distance;
  double random_win;
  double random_draw;
  double random_loss;
  double random_score;
} plybase_values;

/* NOLINTBEGIN(modernize-avoid-c-arrays) */
typedef struct plybase_move {
  int action;
  char name[8];
  plybase_values values;
} plybase_move;

typedef struct plybase_answer {
  plybase_values values;
  int move_count;
  plybase_move moves[64]; /* best first */
} plybase_answer;
/* NOLINTEND(modernize-avoid-c-arrays) */

plybase_status plybase_lookup(plybase_db* db, const plybase_game* game, const uint8_t* board,
                              int to_move, const plybase_options* options, plybase_answer* answer);

/* The object of `plybase show --json`, for a position in any notation. Each text may be null. */
plybase_status plybase_lookup_json(plybase_db* db, const char* game, const char* board,
                                   const char* to_move, const char* moves,
                                   const plybase_options* options, char** json);

/* Where plybase_lookup_many() writes. Leave null what you do not need. */
typedef struct plybase_table {
  plybase_values* values; /* count */
  uint8_t* to_move;       /* count */
  /* Each count by actions. The values are NaN for an action that is not legal. */
  uint8_t* legal;
  uint8_t* best;
  double* move_score;
  double* move_distance;
  double* move_random_score;
} plybase_table;

/* An error names the row, from 0. With the option unsolved set to skip, a row that is not solved in
 * time has NaN for all its values. */
plybase_status plybase_lookup_many(plybase_db* db, const plybase_game* game, size_t count,
                                   const uint8_t* boards, const uint8_t* to_move,
                                   const plybase_options* options, const plybase_table* table);

/* The mean of random games, for the side to move or for the player who makes a move. */
typedef struct plybase_estimate {
  double win;
  double draw;
  double loss;
  double score;
  double score_error; /* the standard error */
} plybase_estimate;

/* Plays as many games as the option playouts says, and solves nothing. `estimates` has room for
 * count. `move_estimates` is null or count by actions, and gets NaN for an action that is not
 * legal. */
plybase_status plybase_estimate_many(plybase_db* db, const plybase_game* game, size_t count,
                                     const uint8_t* boards, const uint8_t* to_move,
                                     const plybase_options* options, plybase_estimate* estimates,
                                     plybase_estimate* move_estimates);

/* Random positions that have a move, as the options seed and sample-by and the filters say. After
 * PLYBASE_PAST_LIMIT, the positions that were found come first, and `to_move` is 0 for the rest. */
plybase_status plybase_sample(plybase_db* db, const plybase_game* game, size_t count,
                              const plybase_options* options, uint8_t* boards, uint8_t* to_move);

/* The `lookahead` of each position of a game whose wins score alike, from a table's `move_score`
 * and `move_distance`. It is NaN where they do not tell. */
plybase_status plybase_lookaheads(size_t count, size_t actions, const double* move_score,
                                  const double* move_distance, double* lookaheads);

/* Grading. */

/* Gets a batch of positions. It fills `probabilities`, count by actions and all 0 at first, and may
 * fill `values`, one for each position and all NaN at first. Return 0 to go on. */
typedef int plybase_agent(void* context, size_t count, const uint8_t* boards,
                          const uint8_t* to_move, const uint8_t* legal, double* probabilities,
                          double* values);

/* Has an agent play as `player` or `opponent` in a grade, or as `first` or `second` in a match. The
 * option of that name then only says what the agent is called. */
plybase_status plybase_options_set_agent(plybase_options* options, const char* role,
                                         plybase_agent* agent, void* context);

/* An agent for any game, also one from a graph, which has no arrays. It gets one position with the
 * names of its `count` legal moves. It fills `probabilities`, all 0 at first, with one for each
 * move and a last one for any other reply, and may set `value`. Return 0 to go on. */
typedef int plybase_move_agent(void* context, const char* board, int to_move, size_t count,
                               const char* const* moves, double* probabilities, double* value);
plybase_status plybase_options_set_move_agent(plybase_options* options, const char* role,
                                              plybase_move_agent* agent, void* context);

/* Hears how the positions of a batch arise, just before the agent gets them. `actions` has the
 * moves from the start for each in turn, passes included. A length is -1 where no such moves were
 * found. */
typedef void plybase_history(void* context, size_t count, const int32_t* lengths,
                             const int32_t* actions);
void plybase_options_on_history(plybase_options* options, plybase_history* callback, void* context);

/* The object of `plybase grade --json`. With a null agent, the option `player` names a built-in
 * one. */
plybase_status plybase_grade(plybase_db* db, const plybase_game* game, plybase_agent* agent,
                             void* context, const plybase_options* options, char** json);
/* The same, over these positions alone. */
plybase_status plybase_grade_positions(plybase_db* db, const plybase_game* game, size_t count,
                                       const uint8_t* boards, const uint8_t* to_move,
                                       plybase_agent* agent, void* context,
                                       const plybase_options* options, char** json);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif

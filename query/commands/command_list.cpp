#include "analysis/grading/players.h"
#include "query/commands/command.h"

namespace plybase {

// NOLINTNEXTLINE(readability-function-size): it is one table.
std::vector<Command> all_commands() {
  const std::string players =
      fmt::format("A player is {}; or policy:FILE, engine:COMMAND or gtp:COMMAND.", player_forms);
  return {
      {"show",
       "the values of a position and its moves (the default)",
       {"plybase [show] [POSITION [SIDE]] [OPTION...]",
        "Shows who wins with perfect play, the chances in random play, every move's values and the "
        "best line. A position is a board, row by row, in digits (0 empty, 1 first player, 2 "
        "second) or letters; without one it is the start.",
        {"plybase 010200000", "plybase 010200000 -s -o heat.png",
         "plybase -----OX--XO----- X --json", "plybase --game connect4 --moves 4453",
         "plybase --game othello-8x8 --values none --playouts 100000"}},
       run_show},
      {"batch",
       "many positions: a line in, a JSON object out",
       {"plybase batch [FILE] [OPTION...]",
        "Answers each position of a file or of standard input with one line of JSON, at once, so "
        "that another program can keep it open. The input is plain lines, JSON Lines, or CSV or "
        "TSV with the columns board and perhaps to_move, game and moves; or a JSON list, GGF, PGN "
        "or WTHOR. A bad line gets an object with \"error\"; the run goes on, and exits 2 at the "
        "end.",
        {"echo 010200000 | plybase batch", "plybase batch positions.csv > answers.jsonl"}},
       run_batch},
      {"games",
       "the games that it knows, with their rules",
       {"plybase games [OPTION...]",
        "Lists each family of games with its names and its rules, or with --game that one game.",
        {"plybase games", "plybase games --game othello-6x6+misere"}},
       run_games},
      {"info",
       "what a database holds",
       {"plybase info [OPTION...]",
        "Lists the games of a database with their sizes, digests and values at the start.",
        {"plybase info", "plybase info --db games.sqlite --json"}},
       run_info},
      {"search",
       "look ahead without a database, on boards up to 8x8",
       {"plybase search [POSITION [SIDE]] [OPTION...]",
        "Searches from a position. minimax and alphabeta are exactly as in the textbook; tuned "
        "adds move ordering and a transposition table, and gives every move's value. If the "
        "database has the position, the true scores are shown too. Ctrl-C prints the best so far.",
        {"plybase search --algorithm alphabeta", "plybase search 2210122211210200 1 --depth 2",
         "plybase search --game othello-8x8 --moves f5d6 --time 2"}},
       run_search},
      {"tree",
       "draw or count the game tree below a position",
       {"plybase tree [POSITION [SIDE]] [OPTION...]",
        "Shows how values are backed up, from the view of the player at the root: as indented "
        "text, as Graphviz DOT, or as a picture with a board at each node.",
        {"plybase tree 2111112211200210 2", "plybase tree 102022011 --backup random -o tree.png",
         "plybase tree --depth 2 --merge --trace -o steps.pdf",
         "plybase tree --game othello-8x8 --depth 8 --count"}},
       run_tree},
      {"play",
       "play a game in the terminal",
       {"plybase play [POSITION [SIDE]] [OPTION...]",
        "Type a move, or hint, undo or quit. Passes are made for you.\n" + players,
        {"plybase play", "plybase play --game othello --side 2 --opponent greedy",
         "plybase play --game othello-8x8 --opponent depth:6"}},
       run_play},
      {"match",
       "games between two players, with each game's first mistake",
       {"plybase match --first PLAYER --second PLAYER [POSITION [SIDE]] [OPTION...]",
        "Plays whole games, counts the results, and finds the first move of each that gave "
        "something away.\n" +
            players,
        {"plybase match --first perfect --second slips:0.2 --games 10 --swap",
         "plybase match --game othello-8x8 --first depth:6 --second gtp:/usr/games/gtp-rhino"}},
       run_match},
      {"review",
       "what each move of a game gave away",
       {"plybase review (FILE | [POSITION [SIDE]] --moves TRANSCRIPT) [OPTION...]",
        "Says who won, where the game turned and what each side gave away, and lists each move's "
        "score with the better moves. It works back from the end for about ten seconds a game. A "
        "file has games in GGF, PGN or WTHOR, or a transcript on each line, and ends with a table "
        "by player.",
        {"plybase review --moves 'b2 b1 a1 c3 a3'",
         "plybase review --game connect4 --moves 4455667",
         "plybase review games.pgn --last 20 -o scores.pdf"}},
       run_review},
      {"grade",
       "measure an agent exactly against the solved game",
       {"plybase grade (--player PLAYER | --policy FILE | --engine COMMAND) [OPTION...]",
        fmt::format("Asks the agent about every position, and reports its blunders, its exact "
                    "results against a random opponent and the best one, and a game that beats "
                    "it.\n\nA player is {}.\nA policy is CSV or JSON Lines with board and move, "
                    "and perhaps to_move, probability and value, or a Q-table with state, action "
                    "and q.\nAn engine reads lines like \"010200000 1\" and answers each with a "
                    "line like \"b2\", or \"b2 0.7 a1 0.3\", and may add \"value 0.4\".",
                    player_forms),
        {"plybase grade --game tictactoe --player greedy",
         "plybase grade --game othello --policy agent.csv -o report.png",
         "plybase grade --game mnk-6x6-4 --player mcts:100 --sample 200",
         "plybase grade --game tictactoe --engine 'python3 my_agent.py' --max-blunder-rate 0.01"}},
       run_grade},
      {"sample",
       "random positions of a kind, such as puzzles",
       {"plybase sample N [OPTION...]",
        "Prints N random positions that have a move, each as a line of show --json, with the moves "
        "that lead there as \"transcript\", the board as a person reads it as \"text\", the rules "
        "as \"description\", and how far a search must look as \"lookahead\".",
        {"plybase sample 5", "plybase sample 20 --game connect4 --lookahead 7 --winning-moves 1",
         "plybase sample 10 --game othello-8x8 --pieces 52-54 --unique"}},
       run_sample},
      {"gtp",
       "be an Othello engine that speaks GTP",
       {"plybase gtp [OPTION...]",
        "Speaks version 2 of the Go Text Protocol on standard input and output, for a board "
        "program or a referee. " +
            players,
        {"plybase gtp", "plybase gtp --game othello-6x6 --player slips:0.1"}},
       run_gtp},
      {"serve",
       "the explorer in a browser, and lookups over HTTP",
       {"plybase serve [OPTION...]",
        "Serves the explorer at /, and answers GET /api/games, GET /api/position and POST "
        "/api/batch.",
        {"plybase serve", "plybase serve --db games.sqlite --port 9000"}},
       run_serve},
      {"export",
       "a game's positions or moves as CSV or JSON Lines",
       {"plybase export [OPTION...]",
        "Streams every position that can arise, or every move, with the columns of the SQL views. "
        "It works on both layouts, and plybase batch reads what it writes.",
        {"plybase export --game othello --canonical > train.csv",
         "plybase export --game tictactoe --table moves --notation letters -o moves.csv"}},
       run_export},
      {"verify",
       "prove every stored value from the rules",
       {"plybase verify [OPTION...]",
        "Solves each game of the database again with the plain rules, and checks every class, "
        "value, view row and digest. It names the first positions that fail, and then exits 1.",
        {"plybase verify", "plybase verify --quick --db download.sqlite"}},
       run_verify}};
}

}  // namespace plybase

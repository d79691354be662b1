#include "options/table.h"

#include <algorithm>

#include "base/text.h"
#include "notation/dialects/dialect.h"
#include "schema/format.h"
#include "search/random/playouts.h"

namespace plybase {
namespace {

using enum Reach;

constexpr OptionType flag;
constexpr OptionType text(std::string_view placeholder) {
  return {OptionType::text, placeholder};
}
// Where the choices stand for an enum, they are in its order.
constexpr OptionType one_of(std::string_view choices) {
  return {OptionType::choice, choices};
}
constexpr OptionType whole(double least, double most, std::string_view placeholder = "N") {
  return {OptionType::integer, placeholder, least, most};
}
constexpr OptionType seconds{OptionType::real, "SECONDS", 0.001, 1e7};
constexpr OptionType fraction{OptionType::real, "X", 0, 1};
constexpr OptionType byte_count{OptionType::size, "SIZE"};
constexpr OptionType seed = whole(0, INT32_MAX);
constexpr OptionType playouts = whole(1, max_playouts);

std::string dialect_names() {
  std::vector<std::string> names;
  for (const Dialect& dialect : other_dialects()) names.emplace_back(dialect.name);
  return join(names, ", ");
}

// "arrays" stands for the C library's lookups of boards in arrays, and "build" for plybase-build.
// NOLINTNEXTLINE(readability-function-size): it is one table.
std::vector<Option> all_rows() {
  const std::string of_position = "show read choose search tree play match review ";
  const std::string of_game = of_position + "batch sample grade info games export verify ";
  const std::string all = of_game + "gtp serve arrays ";
  const std::string looking_up = "show choose batch sample serve arrays ";
  const std::string with_players = "play match grade gtp ";
  const std::string roles =
      "what a table's columns are, in order: board, cells, to_move, moves, move, probability, "
      "weight, q, value or -";
  return {
      // The question.
      {"board", text("POSITION"), "", "", of_position},
      {"file", text("FILE"), "", "", "batch review", native},
      {"count", text("N"), "", "", "sample"},
      {"game", text("GAME"), "", "such as tictactoe or othello-4x4; plybase games lists them",
       of_game},
      {"game", text("GAME"), "othello-8x8", "an Othello game; boardsize changes its size", "gtp"},
      {"moves", text("TRANSCRIPT"), "", "the moves from that position, such as 'b2 a1'",
       of_position},

      // How it is read.
      {"dialect", text("NAME"), "",
       "read boards and actions as " + dialect_names() + " or plybase writes them",
       of_position + "batch sample grade serve arrays"},
      {"count-from", whole(0, 1, "0|1"), "", "how bare numbers among moves are counted", all},
      {"to-move", text("SIDE"), "", "the side to move wherever none is given",
       of_position + "batch grade"},
      {"columns", text("ROLES"), "", roles, "batch"},
      {"columns", text("ROLES"), "", roles, "review play match grade", native},
      {"first", one_of("x|o"), "", "the mark that begins in the line games (default: o in output)",
       "show read choose tree play batch sample grade"},

      // Players.
      {"player", text("PLAYER"), "quickest", "a built-in player", "choose"},
      {"player", text("PLAYER"), "", "default: quickest where that is quick, else depth:8", "gtp"},
      {"player", text("PLAYER"), "", "a built-in player, or gtp:COMMAND", "grade"},
      {"policy", text("FILE"), "", "a table of moves; - for standard input", "grade", native},
      {"engine", text("COMMAND"), "", "a shell command", "grade", terminal_only},
      {"name", text("NAME"), "", "what the report calls the agent", "grade", library_only},
      {"opponent", text("PLAYER"), "", "also play this one; a sample by play is from those games",
       "grade"},
      {"opponent", text("PLAYER"), "",
       "default: quickest for a stored game or a book, else depth:4", "play"},
      {"side", one_of("1|2"), "1", "your side, where 1 moves first", "play"},
      {"first", text("PLAYER"), "", "the player who begins", "match"},
      {"second", text("PLAYER"), "", "the other", "match"},
      {"games", whole(1, 1e6), "", "default: 1, or 2 with --swap", "match"},
      {"swap", flag, "", "the players change sides after each game", "match"},
      {"timeout", seconds, "10", "for each of an engine's answers", with_players, terminal_only},
      {"engine-input", one_of("board|moves"), "board", "what an engine reads", with_players,
       terminal_only},
      {"missing-q", one_of("zero|never"), "",
       "what the agent of a Q-table makes of a move without a value", with_players, native},

      // Grades and samples.
      {"illegal", one_of("error|count"), "error",
       "count takes an illegal or unreadable reply for the worst move", "grade"},
      {"positions", text("FILE"), "", "grade these positions, in any form that batch reads",
       "grade", native},
      {"sample", whole(1, 1e8), "", "estimate from N random positions", "grade"},
      {"sample-by", one_of("position|stage|play"), "",
       "how to draw them (default: position, or stage for a game that is not stored whole)",
       "grade sample"},
      {"games", whole(0, 1e8), "",
       "a sample's games in each seat (default: as --sample, up to 1000)", "grade"},
      {"search", whole(0, 1e9), "",
       "the most positions to ask about in each seat, in a sample's search for a refutation "
       "(default: 100000, within half of --time)",
       "grade"},
      {"items", text("FILE"), "", "write a line of JSON for each graded position", "grade", native},
      {"group-by", text("NAME"), "",
       "give the figures for each value of this column of --positions", "grade", native},
      {"value-scale", one_of("outcome|score"), "",
       "what the agent's values are (default: by their size)", "grade"},
      {"max-blunder-rate", fraction, "", "exit 1 if the blunder rate is above X, from 0 to 1",
       "grade", terminal_only},
      {"pieces", text("A-B"), "", "with so many pieces on the board, such as 20 or 20-30",
       "sample"},
      {"distance", text("A-B"), "", "with so many moves left in perfect play", "sample"},
      {"lookahead", text("A-B"), "",
       "in which a search must look so many moves ahead to keep the result", "sample"},
      {"winning-moves", text("A-B"), "", "with so many moves that win", "sample"},
      {"legal-moves", text("A-B"), "", "with so many legal moves", "sample"},
      {"result", one_of("win|draw|loss"), "", "for the side to move", "sample"},
      {"unique", flag, "", "just one move keeps the score", "sample"},
      {"distinct", flag, "", "no position twice, nor a symmetric one", "sample"},
      {"unsolved", one_of("error|skip"), "error", "what to do about a position past --time",
       "grade sample arrays"},
      {"last", whole(1, 1000), "", "only the last N moves", "review"},
      {"by-player", flag, "", "end the JSON of a file with a line that has the table by player",
       "review", native},

      // Searches and trees.
      {"depth", whole(0, 1000), "", "look N placements ahead (default: to the end)", "search tree"},
      {"algorithm", one_of("minimax|alphabeta|tuned"), "tuned", "how to search", "search"},
      {"algorithm", one_of("minimax|alphabeta"), "", "alphabeta shows what is pruned", "tree"},
      {"weights", text("W"), "",
       "Othello's estimate: discs, corners (default), cautious, or CORNER,BESIDE,OTHER",
       "search tree"},
      {"backup", one_of("minimax|random"), "minimax", "random takes the mean of the children",
       "tree"},
      {"trace", flag, "", "number the visits, and show α and β; a .pdf gets a page for each step",
       "tree"},
      {"merge", flag, "", "show one of each set of symmetric moves", "tree"},
      {"count", flag, "", "only count the nodes and the games", "tree"},
      {"view", one_of("first|mover"), "mover",
       "whose values they are; the mover is the player at the root", "tree"},

      // The server.
      {"port", whole(0, 65535), "8000", "0 takes any free one", "serve"},
      {"host", text("ADDRESS"), "127.0.0.1",
       "where to listen; the default is for this computer alone", "serve"},
      {"allow-host", text("NAMES"), "", "also answer under these names, such as a proxy's",
       "serve"},
      {"allow-origin", text("ORIGINS"), "",
       "let these sites' pages use the API, as in https://a.org", "serve"},
      {"solves", whole(1, 256), "2", "how many positions may be solved at once", "serve"},

      // Building, proving and exporting a file.
      {"output", text("FILE"), "plybase.sqlite", "the database; .zst compresses it", "build",
       every_door, 'o'},
      {"layout", one_of("rows|packed"), "",
       "rows has SQL views, packed is small (default: by size)", "build"},
      {"values", one_of("all|minimax"), "", "minimax leaves the random-play values out", "build"},
      {"horizon", whole(0, max_horizon), "", "leave out positions with N or fewer empty cells",
       "build"},
      {"book", whole(0, max_cells), "",
       "an opening book: score and distance for the first N placements", "build"},
      {"device", one_of("cpu|gpu"), "cpu", "what does the work", "build"},
      {"scratch", text("DIR"), "",
       "for checkpoints and what is not in memory (default: beside the output)", "build"},
      {"scratch", text("DIR"), "", "for what is not in memory (default: TMPDIR, or /var/tmp)",
       "verify"},
      {"quick", flag, "", "check checksums and digests only", "verify"},
      {"sample", text("N"), "",
       "how many classes of a book's last layer to solve again, or all (default: all if quick, "
       "else 20)",
       "verify"},
      {"table", one_of("positions|moves"), "positions", "which of the SQL views", "export"},
      {"canonical", flag, "", "only one position of each class", "export"},
      {"notation", one_of("digits|letters"), "digits", "letters (. x o) are safe in spreadsheets",
       "export"},

      // How much to find out, and what it may cost.
      {"values", one_of("none|score|minimax|all"), "",
       "how much to find out (default: all that is stored or quick)", looking_up + "review"},
      {"no-moves", flag, "", "the position alone", "show batch sample serve arrays"},
      {"no-line", flag, "", "leave out the best line, which may take a search", "show"},
      {"playouts", playouts, "", "estimate the random-play values from N random games each",
       looking_up},
      {"playouts", playouts, "", "for each random-play value that is not exact (default 10000)",
       "grade"},
      {"playouts", playouts, "",
       "for each leaf of --backup random that has no exact value (default: up to 100000)", "tree"},
      {"seed", seed, "1", "for all that is random", looking_up + "tree match grade gtp verify"},
      {"seed", seed, "", "make the opponent's choices repeatable", "play"},
      {"time", seconds, "60", "the most to spend on solving one position",
       "show read choose tree play batch sample grade info games export verify arrays"},
      {"time", seconds, "",
       "the most to spend on solving one position (default: 10 for a whole game)", "review"},
      {"time", seconds, "", "go deeper until the time is up (default: fail after 60)", "search"},
      {"time", seconds, "",
       "the most to spend on solving one position (default: 60 to play, 1 to judge)", "match"},
      {"time", seconds, "",
       "the most to spend on solving one position (default: 5, or 60 with --player)", "gtp"},
      {"time", seconds, "60", "the most to spend on one request", "serve"},
      {"threads", whole(1, 1024), "", "for each solve (default: all cores)", all, native},
      {"threads", whole(1, 1024), "", "default: all cores", "build"},
      {"memory", byte_count, "", "a bound, such as 500M (default: up to 1400M)",
       replace_all(all, "verify ", ""), own_process},
      {"memory", byte_count, "",
       "a bound, such as 500M, that is kept by using the disk (default: what is available)",
       "build verify"},

      // The terminal's own.
      {"scores", flag, "", "print each cell's random-play score for the first player", "show",
       terminal_only, 's'},
      {"backup", one_of("random|minimax"), "",
       "what the cells show; minimax gives perfect play's scores", "show", terminal_only},
      {"view", one_of("first|mover"), "first", "whose signs the cells have", "show play",
       terminal_only},
      {"format", one_of("text|dot"), "", "default: text", "tree", terminal_only},
      {"format", one_of("csv|jsonl"), "", "default: csv", "export"},
      {"output", text("PICTURE"), "", "draw it into a .png, .svg or .pdf file", "show review grade",
       terminal_only, 'o'},
      {"output", text("FILE"), "", "write a .png, .svg, .pdf, .dot or .txt file", "tree",
       terminal_only, 'o'},
      {"output", text("FILE"), "", "write here instead of to standard output", "export",
       terminal_only, 'o'},
      {"json", flag, "", "print JSON",
       "show search tree match review grade info games export verify", terminal_only},
      {"json", flag, "", "accepted; the output is always JSON", "batch sample", terminal_only},
      {"db", text("FILE"), "",
       "the database (default: $PLYBASE_DB, ./plybase.sqlite, or the installed one)", all,
       terminal_only},
      {"quiet", flag, "", "print nothing but errors", "build", terminal_only, 'q'},
      {"help", flag, "", "print this help", all + "build", terminal_only, 'h'},
      {"version", flag, "", "print the version", all + "build", terminal_only},
  };
}

bool is_for_terminal_alone(std::string_view command) {
  return command == "build" || command == "export" || command == "gtp" || command == "play" ||
         command == "serve" || command == "verify";
}

}  // namespace

bool Option::passes(Door door) const {
  if (door == Door::terminal) return reach != library_only;
  if (door == Door::library) return reach != terminal_only;
  return reach == every_door || (reach == own_process && door == Door::javascript);
}

const std::vector<Option>& option_table() {
  static const std::vector<Option> table = [] {
    std::vector<Option> rows = all_rows();
    for (Option& row : rows) {
      if (std::ranges::all_of(words_of(row.commands), is_for_terminal_alone))
        row.reach = terminal_only;
    }
    return rows;
  }();
  return table;
}

}  // namespace plybase

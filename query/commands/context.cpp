#include "query/commands/context.h"

#include <cstdlib>

#include "games/notation/names.h"
#include "games/notation/position_parser.h"
#include "games/notation/transcript.h"
#include "schema/open.h"
#include "terminal/console.h"

namespace plybase {
namespace {

namespace fs = std::filesystem;

bool is_there(const Path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type() != fs::file_type::not_found;
}

Path installed_database() {
  std::error_code ignored;
  const Path program = fs::read_symlink("/proc/self/exe", ignored);
  return (program.parent_path() / PLYBASE_DATA_FROM_BIN / "plybase/plybase.sqlite")
      .lexically_normal();
}

}  // namespace

// Empty if none is named and none is found.
Path Context::database_path() const {
  if (const auto named = arguments_.text("db")) return *named;
  const char* from_environment = std::getenv("PLYBASE_DB");
  if (from_environment != nullptr && *from_environment != '\0') return from_environment;
  if (is_there("plybase.sqlite")) return "plybase.sqlite";
  const Path installed = installed_database();
  return is_there(installed) ? installed : Path();
}

Database& Context::database() {
  if (database_) return *database_;
  const Path path = database_path();
  if (path.empty()) {
    throw SystemError(
        "there is no database here; make one with plybase-build, or name one with --db");
  }
  return database_.emplace(open_database(path));
}

Database* Context::database_if_any() {
  if (database_) return &*database_;
  const Path path = database_path();
  return !path.empty() && is_there(path) ? &database() : nullptr;
}

Oracle& Context::oracle(const Game& game) {
  if (game->geometry().cells() <= max_stored_cells) return database().oracle(*game);
  if (!unstored_oracle_ || unstored_oracle_->rules().name() != game->name()) {
    unstored_oracle_ = std::make_unique<Oracle>(game, nullptr);
  }
  return *unstored_oracle_;
}

Oracle* Context::stored_oracle(const Rules& rules) {
  if (rules.geometry().cells() > max_stored_cells) return nullptr;
  Database* found = database_if_any();
  if (found == nullptr && !database_path().empty()) {
    note(fmt::format("going on without the database {}, which does not exist",
                     quote(database_path().string())));
  }
  return found != nullptr && found->find(rules) != nullptr ? &found->oracle(rules) : nullptr;
}

Game Context::named_game(const std::string& name) {
  if (const auto known = games_.find(name); known != games_.end()) return known->second;
  if (games_.size() > 100) games_.clear();
  return games_.emplace(name, make_game(name)).first->second;
}

// Tic-tac-toe, unless the database is without it.
Game Context::usual_game() {
  Game tictactoe = named_game("tictactoe");
  const Database* found = database_if_any();
  if (found == nullptr || found->find(*tictactoe) != nullptr) return tictactoe;
  if (found->games().size() == 1) return found->games().front().rules;
  throw InputError("say which game with --game; {} has {}", found->connection().label(),
                   found->game_names());
}

Game Context::game() {
  return arguments_.has("game") ? named_game(arguments_.text("game").value()) : usual_game();
}

std::vector<const GameInfo*> Context::chosen_games() {
  if (arguments_.has("game")) return {&database().require(*game())};
  std::vector<const GameInfo*> games;
  for (const GameInfo& one : database().games()) games.push_back(&one);
  return games;
}

std::vector<Game> Context::games_of_size(int cells) {
  if (cells == 9) return {named_game("tictactoe")};
  if (cells == 16) return {named_game("othello-4x4")};
  if (cells == 64) return {named_game("othello-8x8")};
  std::vector<Game> games;
  if (const Database* found = database_if_any()) {
    for (const GameInfo& game : found->games()) {
      if (game.rules->geometry().cells() == cells) games.push_back(game.rules);
    }
  }
  return games;
}

Game Context::game_fitting(const BoardScan& scan) {
  refuse_unknown_marks(scan);
  const int cells = static_cast<int>(scan.cells.size());
  std::vector<Game> games = games_of_size(cells);
  if (games.size() > 1 && scan.width) {
    std::erase_if(games, [&](const Game& game) { return game->geometry().width() != *scan.width; });
  }
  if (cells == 64) note("64 cells were taken to be othello-8x8");
  if (games.size() == 1) return games.front();
  if (games.size() > 1) {
    throw InputError("{} cells could be {} or {}; say which game with --game", cells,
                     games[0]->name(), games[1]->name());
  }
  throw InputError(
      "the board has {} where 9 are needed for tictactoe or 16 for othello-4x4 (other games need "
      "--game){}",
      counted(cells, "cell"), size_hint(scan, 16));
}

Located Context::locate(const PositionText& text) {
  Located located;
  if (!text.game.empty()) located.game = named_game(text.game);
  if (text.board.empty()) {
    if (!located.game) located.game = usual_game();
    located.start = located.game->start_state();
  } else {
    BoardScan scan = scan_board(text.board, [&](int cells) {
      return located.game ? cells == located.game->geometry().cells()
                          : !games_of_size(cells).empty();
    });
    set_side(scan, text.side);
    if (!located.game) located.game = game_fitting(scan);
    const ParsedState parsed = interpret(*located.game, std::move(scan));
    if (!parsed.note.empty()) note(parsed.note);
    located.start = parsed.state;
  }
  const Rules& rules = *located.game;
  try {
    if (!text.moves.empty()) located.moves = parse_transcript(rules, located.start, text.moves);
  } catch (const InputError& error) {
    if (!text.game.empty() || !text.board.empty()) throw;
    throw InputError("{} (in {}; --game picks another game)", error.what(), rules.name());
  }
  located.state = replay(rules, located.start, located.moves);
  if (text.board.empty() && !text.side.empty() &&
      parse_state(rules, board_digits(rules.geometry(), located.state), text.side).state !=
          located.state) {
    throw InputError("after these moves it is player {}'s turn, not {}",
                     number(located.state.to_move), quote(text.side));
  }
  return located;
}

Located Context::position() {
  const std::vector<std::string>& words = arguments_.positional();
  if (!words.empty() && trim(join(words, "")).empty()) throw InputError("the position is empty");
  return locate({arguments_.text("game").value_or(""), join(words, " "), "",
                 arguments_.text("moves").value_or("")});
}

void Context::refuse_positional() const {
  if (arguments_.positional().empty()) return;
  throw InputError("unexpected argument {}; --help shows the usage",
                   quote(arguments_.positional().front()));
}

Weights Context::weights(const Rules& rules) const {
  const auto text = arguments_.text("weights");
  if (!text) return {};
  if (rules.look() != Look::discs) {
    throw InputError("--weights is for Othello, not for {}", rules.name());
  }
  return parse_weights(*text);
}

void Context::note(const std::string& text) {
  if (notes_.size() < 100 && notes_.insert(text).second) tell("note: " + text);
}

}  // namespace plybase

#include "lookup/locate.h"

#include "games/notation/names.h"
#include "games/notation/position_parser.h"
#include "games/notation/transcript.h"

namespace plybase {
namespace {

std::vector<SharedRules> stored_games_of_size(Reader& reader, int cells) {
  std::vector<SharedRules> games;
  if (const Database* found = reader.database_if_any()) {
    for (const GameInfo& game : found->games()) {
      if (game.rules->geometry().cells() == cells) games.push_back(game.rules);
    }
  }
  return games;
}

std::vector<SharedRules> games_of_size(Reader& reader, int cells) {
  if (cells == 9) return {reader.game("tictactoe")};
  if (cells == 16) return {reader.game("othello-4x4")};
  if (cells == 64) return {reader.game("othello-8x8")};
  std::vector<SharedRules> games = stored_games_of_size(reader, cells);
  for (const SharedRules& game : games.empty() ? reader.book_games() : std::vector<SharedRules>()) {
    if (game->geometry().cells() == cells) games.push_back(game);
  }
  return games;
}

// Another game that the board may have been meant for.
SharedRules stored_rival_of(Reader& reader, const Rules& taken) {
  try {
    for (const SharedRules& game : stored_games_of_size(reader, taken.geometry().cells())) {
      if (game->name() != taken.name()) return game;
    }
  } catch (const SystemError&) {
    // A command that needs the database will say what is wrong with it.
  }
  return nullptr;
}

SharedRules game_fitting(Reader& reader, const BoardScan& scan) {
  refuse_unknown_marks(scan);
  const int cells = static_cast<int>(scan.cells.size());
  std::vector<SharedRules> games = games_of_size(reader, cells);
  if (games.size() > 1 && scan.width) {
    std::erase_if(games,
                  [&](const SharedRules& game) { return game->geometry().width() != *scan.width; });
  }
  if (games.size() == 1) return games.front();
  if (games.size() > 1) {
    throw InputError(Remedy{"say which game with `game`"}, "{} cells could be {} or {}", cells,
                     games[0]->name(), games[1]->name());
  }
  throw InputError(Remedy{"other games need `game`"},
                   "the board has {} where 9 are needed for tictactoe or 16 for othello-4x4{}",
                   counted(cells, "cell"), size_hint(scan, 16));
}

void note_game_taken(Reader& reader, const PositionText& text, const Rules& taken,
                     const Notes& note) {
  const int cells = taken.geometry().cells();
  const SharedRules rival = stored_rival_of(reader, taken);
  if (rival && !text.board.empty()) {
    note(fmt::format("{} cells were taken to be {}", cells, taken.name()),
         {fmt::format("`game {}` picks the database's other game of that size", rival->name())});
  } else if (cells > max_cells_usually_stored && !text.board.empty()) {
    note(fmt::format("{} cells were taken to be {}", cells, taken.name()), {});
  }
}

void read_position(const PositionText& text, std::optional<BoardScan> scan, const Notes& note,
                   Located& located) {
  const Rules& rules = *located.game;
  located.start = rules.start_state();
  if (scan) {
    const ParsedState parsed = interpret(rules, std::move(*scan));
    if (!parsed.note.empty()) note(parsed.note, {});
    located.start = parsed.state;
    located.side_is_guessed = parsed.side_is_guessed;
  }
  if (!text.moves.empty()) {
    located.moves = parse_transcript(rules, located.start, text.moves);
    const std::string doubt = doubt_about_transcript(rules, text.moves);
    if (!doubt.empty()) note(doubt, {});
  }
  located.state = replay(rules, located.start, located.moves);
  if (!scan && !text.side.empty() &&
      parse_state(rules, board_digits(rules.geometry(), located.state), text.side).state !=
          located.state) {
    throw InputError("after these moves it is player {}'s turn, not {}",
                     number(located.state.to_move), quote(text.side));
  }
}

}  // namespace

SharedRules usual_game(Reader& reader) {
  SharedRules tictactoe = reader.game("tictactoe");
  const Database* found = reader.database_if_any();
  if (found == nullptr || found->find(*tictactoe) != nullptr) return tictactoe;
  if (found->games().size() == 1) return found->games().front().rules;
  throw InputError(Remedy{"say which game with `game`"}, "{} has {}", found->connection().label(),
                   found->game_names());
}

Located locate(Reader& reader, const PositionText& text, const Notes& note) {
  Located located;
  if (!text.game.empty()) located.game = reader.game(text.game);
  std::optional<BoardScan> scan;
  if (!text.board.empty()) {
    scan = scan_board(text.board, [&](int cells) {
      return located.game ? cells == located.game->geometry().cells()
                          : !games_of_size(reader, cells).empty();
    });
    set_side(*scan, text.side);
  }
  if (!located.game) located.game = scan ? game_fitting(reader, *scan) : usual_game(reader);
  try {
    read_position(text, std::move(scan), note, located);
  } catch (InputError& error) {
    if (!text.game.empty()) throw;
    error.prefix("in " + located.game->name());
    error.advise({"`game` picks another game"});
    throw;
  }
  if (text.game.empty()) note_game_taken(reader, text, *located.game, note);
  return located;
}

}  // namespace plybase

#include "notation/candidate_games.h"

#include "notation/board/position_parser.h"

namespace plybase {
namespace {

std::vector<SharedRules> with_cells(std::vector<SharedRules> games, int cells) {
  std::erase_if(games, [&](const SharedRules& game) { return game->geometry().cells() != cells; });
  return games;
}

}  // namespace

std::vector<SharedRules> CandidateGames::of_size(int cells) const {
  if (cells == 9) return {named("tictactoe")};
  if (cells == 16) return {named("othello-4x4")};
  if (cells == 64) return {named("othello-8x8")};
  std::vector<SharedRules> games = with_cells(stored(), cells);
  if (!games.empty()) return games;
  // A board's size does not tell how long a line of an m,n,k game is.
  games = with_cells(shipped(), cells);
  std::erase_if(games, [](const SharedRules& game) { return game->look().style == Style::marks; });
  return games;
}

SharedRules CandidateGames::fitting(const BoardScan& scan) const {
  check_marks_and_rows(scan);
  const int cells = static_cast<int>(scan.cells.size());
  std::vector<SharedRules> games = of_size(cells);
  if (const Bits blocked = scan.blocked(); blocked != 0) {
    games = with_cells(stored(), cells);
    std::erase_if(games,
                  [&](const SharedRules& game) { return game->geometry().blocked() != blocked; });
    if (games.empty()) {
      throw InputError(Remedy{"a game with blocked cells needs `game`"},
                       "character {}, '#', is not a cell",
                       scan.cells[std::countr_zero(blocked)].place);
    }
  }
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

std::vector<SharedRules> CandidateGames::rivals_of(const Rules& taken) const try {
  std::vector<SharedRules> games = with_cells(stored(), taken.geometry().cells());
  std::erase_if(games,
                [&](const SharedRules& game) { return game->identity() == taken.identity(); });
  return games;
} catch (const SystemError&) {
  // A command that needs the database will say what is wrong with it.
  return {};
}

}  // namespace plybase

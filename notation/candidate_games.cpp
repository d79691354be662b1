#include "notation/candidate_games.h"

#include <algorithm>
#include <bit>

#include "base/errors.h"

namespace plybase {
namespace {

// Null for most sizes.
const char* usual_name(const BoardScan& scan) {
  const std::size_t cells =
      scan.cells.find('#') < scan.cells.size() || !scan.fault.empty() ? 0 : scan.cells.size();
  return cells == 9    ? "tictactoe"
         : cells == 16 ? "othello-4x4"
         : cells == 64 ? "othello-8x8"
                       : nullptr;
}

// Only where the counts cannot tell is a mark too many likely to be the side.
bool has_size_of(const Rules& game, const BoardScan& scan) {
  return scan.fault.empty() && std::ssize(scan.cells) == game.geometry().cells() &&
         !(scan.side_is_joined && game.counts_tell_turn());
}

[[noreturn]] void refuse_size(const std::vector<BoardScan>& scans, const SharedRules& given) {
  const BoardScan& scan = scans.front();
  if (!scan.fault.empty()) throw InputError("{}", scan.fault);
  if (const Bits blocked = scan.cells_with(mark::blocked); blocked != 0 && !given) {
    throw InputError(Remedy{"a game with blocked cells needs `game`"},
                     "character {}, '#', is not a cell", scan.places[std::countr_zero(blocked)]);
  }
  const int needed = given ? given->geometry().cells() : 16;
  const bool may_have_lost_zeros =
      std::ssize(scan.cells) < needed && scan.width == 0 && has_only(scan.cells, "012");
  throw InputError(
      Remedy{given ? "" : "other games need `game`"}, "the board has {} where {}{}",
      counted(scan.cells.size(), "cell"),
      given ? fmt::format("{} are needed for {}", needed, given->name())
            : "9 are needed for tictactoe or 16 for othello-4x4",
      may_have_lost_zeros ? "; spreadsheets drop leading zeros unless the column is text" : "");
}

}  // namespace

std::vector<BoardReading> CandidateGames::fitting(const std::vector<BoardScan>& scans,
                                                  const SharedRules& given) const {
  std::vector<BoardReading> readings;
  for (const BoardScan& scan : scans) {
    const SharedRules game =
        given || usual_name(scan) == nullptr ? given : with_cells(usual_name(scan));
    if (game && has_size_of(*game, scan)) readings.push_back({game, &scan});
  }
  const auto add = [&](const SharedRules& game) {
    for (const BoardScan& scan : scans) {
      const char* name = usual_name(scan);
      if (has_size_of(*game, scan) && (name == nullptr || game->identity() != name) &&
          (scan.cells_with(mark::blocked) == 0 ||
           scan.cells_with(mark::blocked) == game->geometry().blocked()))
        readings.push_back({game, &scan, name != nullptr});
    }
  };
  try {
    if (!given && scans.front().fault.empty()) std::ranges::for_each(stored(), add);
  } catch (const SystemError&) {
    // A command that needs the database will say what is wrong with it.
    if (readings.empty()) throw;
  }
  if (!given && scans.front().fault.empty() && readings.empty()) {
    // A board's size does not tell how long a line of an m,n,k game is.
    for (const SharedRules& game : shipped()) {
      if (game->look().style != Style::marks) add(game);
    }
  }
  if (std::ranges::all_of(readings, &BoardReading::is_rival)) refuse_size(scans, given);
  return readings;
}

}  // namespace plybase

#include "commands/files/standings.h"

#include <algorithm>

#include "base/text.h"
#include "notation/names.h"

namespace plybase {

void Standings::add(const ReviewReport& report) {
  const Game& rules = *report.game.game;
  for (const Side side : {Side::first, Side::second}) {
    const std::string name = report.player_name(side).value_or(std::string(side_name(rules, side)));
    PlayerTotals& row = by_player_.try_emplace(fold(name), PlayerTotals{name}).first->second;
    ++row.games;
    if (rules.status(report.game.state) == Status::over) {
      const int score = rules.final_score_for(side, report.game.state);
      ++(score == 0 ? row.drawn : (score > 0 ? row.won : row.lost));
    }
    row.gave_away += report.given_away(side);
    for (const ReviewedMove& move : report.moves) {
      if (move.before.to_move != side || move.move == pass_move || !move.judgement) continue;
      ++row.judged_moves;
      row.mistakes += move.is_mistake() ? 1 : 0;
      row.blunders += move.turns_result() ? 1 : 0;
    }
  }
}

std::vector<PlayerTotals> Standings::rows() const {
  std::vector<PlayerTotals> rows;
  rows.reserve(by_player_.size());
  for (const auto& [name, row] : by_player_) rows.push_back(row);
  std::ranges::stable_sort(rows, {}, [](const PlayerTotals& row) {
    return std::pair(-static_cast<std::int64_t>(2 * row.won + row.drawn), row.gave_away);
  });
  return rows;
}

Json Standings::json() const {
  Json list = Json::array();
  for (const PlayerTotals& row : rows()) {
    list.push(Json::object()
                  .set("player", row.player)
                  .set("games", row.games)
                  .set("won", row.won)
                  .set("drawn", row.drawn)
                  .set("lost", row.lost)
                  .set("judged_moves", row.judged_moves)
                  .set("mistakes", row.mistakes)
                  .set("blunders", row.blunders)
                  .set("gave_away", row.gave_away));
  }
  return Json::object().set("by_player", std::move(list));
}

}  // namespace plybase

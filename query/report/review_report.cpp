#include "query/report/reports.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "notation/names.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

std::string solved_moves_text(const ReviewReport& report) {
  const Game& rules = *report.game.game;
  std::vector<std::vector<std::string>> rows = {
      {"#", "side", "move", "score", "gave away", "better"}};
  std::string turns;
  for (const auto& [place, before, move, judgement, estimate] : report.moves) {
    if (!judgement) continue;
    const std::string side(side_name(rules, before.to_move));
    const std::string name = move_label(rules, move);
    const bool is_mistake = judgement->regret() > 0;
    rows.push_back({std::to_string(place), side, is_mistake ? inked(Ink::bold, name) : name,
                    signed_integer(judgement->move_score),
                    is_mistake ? std::to_string(judgement->regret()) : "",
                    is_mistake ? moves_label(rules, judgement->best) : ""});
    if (!judgement->turns_result()) continue;
    turns +=
        fmt::format("The result turned at move {}: {}'s {} changed a {} into a {}.\n", place, side,
                    name, outcome_word(judgement->score), outcome_word(judgement->move_score));
  }
  if (rows.size() == 1) return "";
  const bool is_whole = rows.size() - 1 == report.game.moves.size();
  if (turns.empty())
    turns = is_whole ? "The result never turned.\n" : "The result did not turn at these moves.\n";
  return table_text(rows, "rllrrl") + "\n" + turns +
         fmt::format("In {} {} gave away {}, and {} {}.\n", is_whole ? "all," : "these moves",
                     side_name(rules, Side::first), report.given_away(Side::first),
                     side_name(rules, Side::second), report.given_away(Side::second));
}

// Only the largest doubts, since a shallow search has a small one about most moves.
std::string unsolved_moves_text(const ReviewReport& report) {
  constexpr std::size_t most_shown = 3;
  const Game& rules = *report.game.game;
  std::vector<ReviewedMove> doubted;
  std::ranges::copy_if(report.moves, std::back_inserter(doubted), [](const ReviewedMove& move) {
    return move.estimate && move.estimate->regret() > 0;
  });
  std::ranges::stable_sort(doubted, std::greater(),
                           [](const ReviewedMove& move) { return move.estimate.value().regret(); });
  if (doubted.size() > most_shown) doubted.erase(doubted.begin() + most_shown, doubted.end());
  std::ranges::sort(doubted, {}, &ReviewedMove::number);
  std::vector<std::vector<std::string>> rows = {
      {"#", "side", "move", "estimate", "rather", "estimate"}};
  for (const auto& [place, before, move, judgement, estimate] : doubted) {
    rows.push_back({std::to_string(place), std::string(side_name(rules, before.to_move)),
                    move_label(rules, move), "~" + value_text(estimate.value().move_score, true),
                    moves_label(rules, estimate.value().best),
                    "~" + value_text(estimate.value().score, true)});
  }
  std::string text = fmt::format("\n{} could not be solved; --time allows more.\n",
                                 counted(report.unsolved_moves(), "move"));
  if (doubted.empty()) return text;
  std::set<int> depths;
  for (const ReviewedMove& move : doubted) depths.insert(move.estimate.value().depth);
  return text +
         fmt::format("~ marks an estimate at depth {}{}, which doubts these most:\n\n",
                     *depths.begin(), depths.size() == 1 ? "" : " or more") +
         table_text(rows, "rllrlr");
}

}  // namespace

std::string review_text(const ReviewReport& report) {
  const Game& rules = *report.game.game;
  const std::optional<int> result = report.result();
  const bool is_over = rules.status(report.game.state) == Status::over;
  return (report.players().empty() ? "" : report.players() + "\n") + solved_moves_text(report) +
         (result
              ? fmt::format("{}: {}.\n", is_over ? "Final result" : "With perfect play from here",
                            result_words(rules, Side::first, *result))
              : "The game is unfinished, and its last position was not solved.\n") +
         (report.unsolved_moves() == 0 ? "" : unsolved_moves_text(report));
}

}  // namespace plybase

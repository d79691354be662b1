#include "query/report/reports.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "notation/names.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

using Rows = std::vector<std::vector<std::string>>;

// "Ann wins by 8", "a draw".
std::string outcome_of(const ReviewReport& report, int first_score, std::string_view wins) {
  if (first_score == 0) return "a draw";
  return fmt::format(
      "{} {}{}", report.player(first_score > 0 ? Side::first : Side::second), wins,
      report.game.game->wins_have_margins() ? fmt::format(" by {}", std::abs(first_score)) : "");
}

std::string who_won(const ReviewReport& report) {
  const std::optional<int> result = report.result();
  if (result && report.game.game->status(report.game.state) == Status::over)
    return *result == 0 ? "The game was drawn." : outcome_of(report, *result, "won") + ".";
  std::string text = result
                         ? fmt::format("The game is unfinished. With perfect play from here: {}.",
                                       outcome_of(report, *result, "wins"))
                         : "The game is unfinished, and its last position was not solved.";
  for (const auto& [name, stated] : report.game.tags) {
    if ((name == "RE" || plain_column_name(name) == "result") && stated != "*")
      return fmt::format("{} The record's result is {}.", text, printable(stated));
  }
  return text;
}

std::string where_it_turned(const ReviewReport& report, bool is_whole) {
  if (const ReviewedMove* last = report.turning_move()) {
    const auto turns = std::ranges::count_if(report.moves, &ReviewedMove::turns_result);
    return fmt::format("The game {}turned at move {}: {}'s {} changed a {} into a {}.",
                       turns > 1 || !is_whole ? "last " : "", last->move_number,
                       report.player(last->before.to_move),
                       move_label(*report.game.game, last->move),
                       outcome_word(last->judgement.value().score),
                       outcome_word(last->judgement.value().move_score));
  }
  if (is_whole) return "The game never turned.";
  const ReviewedMove* first = report.first_exact_move();
  if (first == nullptr) return "No move that was judged turned the game.";
  return fmt::format(
      "The game was decided before move {}: no move from there on changed the result.",
      first->move_number);
}

std::string solved_moves_text(const ReviewReport& report) {
  const Game& rules = *report.game.game;
  Rows rows = {{"#", "side", "move", "score", "gave away", "turned", "better"}};
  for (const ReviewedMove& one : report.moves) {
    if (!one.judgement) continue;
    const Judgement& judgement = *one.judgement;
    const std::string name = move_label(rules, one.move);
    rows.push_back({one.move == pass_move ? "" : std::to_string(one.move_number),
                    std::string(side_name(rules, one.before.to_move)),
                    one.is_mistake() ? inked(Ink::bold, name) : name,
                    signed_integer(judgement.move_score),
                    one.is_mistake() ? std::to_string(judgement.regret()) : "",
                    one.turns_result() ? fmt::format("{} to {}", outcome_word(judgement.score),
                                                     outcome_word(judgement.move_score))
                                       : "",
                    one.is_mistake() ? moves_label(rules, judgement.best) : ""});
  }
  return rows.size() == 1 ? "" : "\n" + table_text(rows, "rllrrll");
}

std::string reach_text(const ReviewReport& report) {
  const auto unsolved = std::ranges::count_if(report.moves, [](const ReviewedMove& move) {
    return !move.judgement && move.move != pass_move;
  });
  if (unsolved == 0) return "";
  const ReviewedMove* first = report.first_exact_move();
  return fmt::format(
      "{}{} could not be solved in time; {}.\n",
      first == nullptr ? ""
                       : fmt::format("The review is exact from move {} on. ", first->move_number),
      counted(unsolved, first == nullptr ? "move" : "earlier move"),
      RequestClock::current().stated_seconds() ? "a longer --time goes further"
                                               : "--time 60 gives each position a minute");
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
  Rows rows = {{"#", "side", "move", "estimate", "rather", "estimate"}};
  for (const auto& [place, move_number, before, move, judgement, estimate] : doubted) {
    rows.push_back({std::to_string(move_number), std::string(side_name(rules, before.to_move)),
                    move_label(rules, move), "~" + value_text(estimate.value().move_score, true),
                    moves_label(rules, estimate.value().best),
                    "~" + value_text(estimate.value().score, true)});
  }
  if (doubted.empty()) return "";
  std::set<int> depths;
  for (const ReviewedMove& move : doubted) depths.insert(move.estimate.value().depth);
  return fmt::format("\n~ marks an estimate at depth {}{}, which doubts these most:\n\n",
                     *depths.begin(), depths.size() == 1 ? "" : " or more") +
         table_text(rows, "rllrlr");
}

}  // namespace

std::vector<std::string> review_verdict(const ReviewReport& report) {
  const std::size_t judged = report.moves.size() - report.unsolved_moves();
  if (judged == 0) return {who_won(report)};
  const bool is_whole = judged == report.game.moves.size();
  return {who_won(report), where_it_turned(report, is_whole),
          fmt::format("In {} {} gave away {}, and {} {}.", is_whole ? "all," : "the moves judged,",
                      report.player(Side::first), report.given_away(Side::first),
                      report.player(Side::second), report.given_away(Side::second))};
}

std::string review_text(const ReviewReport& report) {
  std::vector<std::string> verdict = review_verdict(report);
  verdict.front() = inked(Ink::bold, verdict.front());
  return (report.players().empty() ? "" : report.players() + "\n") + join(verdict, "\n") + "\n" +
         reach_text(report) + solved_moves_text(report) + unsolved_moves_text(report);
}

std::string standings_text(const Standings& standings) {
  Rows rows = {{"player", "games", "won", "drawn", "lost", "moves judged", "mistakes", "blunders",
                "gave away", "per game"}};
  for (const PlayerTotals& one : standings.rows()) {
    rows.push_back({printable(one.player)});
    for (const std::uint64_t figure : {one.games, one.won, one.drawn, one.lost, one.judged_moves,
                                       one.mistakes, one.blunders, one.gave_away})
      rows.back().push_back(with_commas(figure));
    rows.back().push_back(
        fmt::format("{:.1f}", static_cast<double>(one.gave_away) / static_cast<double>(one.games)));
  }
  return rows.size() == 1 ? "" : "\n" + table_text(rows, "lrrrrrrrrr");
}

}  // namespace plybase

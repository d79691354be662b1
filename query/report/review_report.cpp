#include "query/report/review_report.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "lookup/answer_json.h"
#include "notation/names.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

Json estimate_json(const Geometry& board, const Judgement& estimate) {
  return Json::object()
      .set("depth", estimate.depth)
      .set("value", plain_value(estimate.score))
      .set("move_value", plain_value(estimate.move_score))
      .set("best", move_names(board, estimate.best));
}

std::uint64_t unsolved_moves(const ReviewReport& report) {
  return std::ranges::count_if(report.moves,
                               [](const ReviewedMove& move) { return !move.judgement; });
}

std::string solved_moves_text(const ReviewReport& report) {
  const Rules& rules = *report.game.game;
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
                     side_name(rules, Side::first), score_given_away(report.moves, Side::first),
                     side_name(rules, Side::second), score_given_away(report.moves, Side::second));
}

// Only the largest doubts, since a shallow search has a small one about most moves.
std::string unsolved_moves_text(const ReviewReport& report) {
  constexpr std::size_t most_shown = 3;
  const Rules& rules = *report.game.game;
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
                                 counted(unsolved_moves(report), "move"));
  if (doubted.empty()) return text;
  std::set<int> depths;
  for (const ReviewedMove& move : doubted) depths.insert(move.estimate.value().depth);
  return text +
         fmt::format("~ marks an estimate at depth {}{}, which doubts these most:\n\n",
                     *depths.begin(), depths.size() == 1 ? "" : " or more") +
         table_text(rows, "rllrlr");
}

}  // namespace

std::optional<int> ReviewReport::result() const {
  const Rules& rules = *game.game;
  const int view = game.state.to_move == Side::first ? 1 : -1;
  if (rules.status(game.state.position) == Status::over)
    return view * rules.final_score(game.state.position);
  const std::optional<Judgement>& last = moves.back().judgement;
  return last ? std::optional(-view * last->move_score) : std::nullopt;
}

std::string ReviewReport::players() const {
  const auto player = [&](Side side, std::string_view word, std::string_view ggf_name) {
    for (const auto& [name, text] : game.tags) {
      if (name == ggf_name || plain_column_name(name) == word)
        return fmt::format("{}{} ({})", parse_integer(text) ? "player " : "", printable(text),
                           side_name(*game.game, side));
    }
    return std::string();
  };
  const std::string first = player(Side::first, "black", "PB");
  const std::string second = player(Side::second, "white", "PW");
  return first.empty() || second.empty() ? "" : first + " against " + second;
}

Json review_json(const ReviewReport& report) {
  const Rules& rules = *report.game.game;
  const Geometry& board = rules.geometry();
  Json moves = Json::array();
  for (const auto& [place, before, move, judgement, estimate] : report.moves) {
    moves.push(
        Json::object()
            .set("number", place)
            .set("move", move_name(board, move))
            .set("action", rules.action_of(move))
            .set("board", board_digits(board, before))
            .set("to_move", number(before.to_move))
            .set("score", judgement ? Json(judgement->score) : Json())
            .set("move_score", judgement ? Json(judgement->move_score) : Json())
            .set("regret", judgement ? Json(judgement->regret()) : Json())
            .set("turns_result", judgement ? Json(judgement->turns_result()) : Json())
            .set("best", judgement ? Json(move_names(board, judgement->best)) : Json::array())
            .set("estimate", estimate ? estimate_json(board, *estimate) : Json()));
  }
  Json tags = Json::object();
  for (const auto& [name, text] : report.game.tags) tags.set(name, text);
  return position_json(rules, report.game.start)
      .set("status", status_name(rules.status(report.game.state.position)))
      .set("result", report.result())
      .set("tags", std::move(tags))
      .set("gave_away", Json::object()
                            .set("first", score_given_away(report.moves, Side::first))
                            .set("second", score_given_away(report.moves, Side::second)))
      .set("unsolved", unsolved_moves(report))
      .set("moves", std::move(moves));
}

std::string review_text(const ReviewReport& report) {
  const Rules& rules = *report.game.game;
  const std::optional<int> result = report.result();
  const bool is_over = rules.status(report.game.state.position) == Status::over;
  return (report.players().empty() ? "" : report.players() + "\n") + solved_moves_text(report) +
         (result
              ? fmt::format("{}: {}.\n", is_over ? "Final result" : "With perfect play from here",
                            result_words(rules, Side::first, *result))
              : "The game is unfinished, and its last position was not solved.\n") +
         (unsolved_moves(report) == 0 ? "" : unsolved_moves_text(report));
}

}  // namespace plybase

#include "commands/review.h"

#include <algorithm>

#include "base/text.h"
#include "lookup/answer_json.h"
#include "notation/names.h"

namespace plybase {
namespace {

Json estimate_json(const Geometry& board, const Judgement& estimate) {
  return Json::object()
      .set("depth", estimate.depth)
      .set("value", plain_value(estimate.score))
      .set("move_value", plain_value(estimate.move_score))
      .set("best", move_names(board, estimate.best));
}

// Moves alone are of the usual game. If they cannot be, they find their game as a file's line does.
Located find_game(Request& request) {
  Record record = request.record();
  try {
    return request.position(record);
  } catch (const InputError&) {
    if (request.options().has("game") || request.options().has("board")) throw;
  }
  record.game_hint = Record::GameHint::any_that_fits;
  return request.position(record);
}

}  // namespace

void check_review_options(const Request& request) {
  if (request.effort().values == Detail::none)
    throw request.misuse("a review needs scores, so it takes no `values none`");
}

Located game_to_review(Request& request) {
  Located game = find_game(request);
  if (game.moves.empty())
    throw request.misuse("review needs a game, as in `moves 'b2 b1 a1'`, or a file of games");
  return game;
}

ReviewReport review(Request& request, const Located& game) {
  check_review_options(request);
  Oracle& oracle = request.oracle(game.game);
  ReviewScope scope{
      request.effort().values.value_or(oracle.has_table() ? Detail::all : Detail::score)};
  if (const auto last = request.options().integer("last")) scope.last_moves = *last;
  return {game, review(oracle, game, scope, request.progress())};
}

std::uint64_t ReviewReport::unsolved_moves() const {
  return std::ranges::count_if(moves, [](const ReviewedMove& move) { return !move.judgement; });
}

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
      .set("unsolved", report.unsolved_moves())
      .set("moves", std::move(moves));
}

}  // namespace plybase

#include "commands/review.h"

#include <algorithm>

#include "base/text.h"
#include "lookup/answer_json.h"
#include "notation/names.h"
#include "search/deepening.h"

namespace plybase {
namespace {

Judgement judge(Oracle& oracle, const State& before, Move move, Detail detail) {
  const RequestClock::Running timed;
  if (detail == Detail::score) {
    const State after = oracle.rules().play(before, move);
    return {oracle.values(before, detail).score,
            view_sign(before.to_move, after.to_move) * oracle.values(after, detail).score,
            moves_keeping_score(oracle, before)};
  }
  const std::vector<RatedMove> moves = rate(oracle, before, {detail}).moves;
  return {moves.front().values.score,
          std::ranges::find(moves, move, &RatedMove::move)->values.score, best_moves(moves)};
}

Judgement estimate_move(const Game& rules, const State& before, Move move) {
  constexpr int depth = 6;
  const DeepestSearch deepest = search_deepest(rules, before, {.depth = depth});
  const SearchResult& found = deepest.result;
  return {found.value, std::ranges::find(found.moves, move, &SearchedMove::move)->value,
          found.best(), deepest.was_stopped ? deepest.depth : depth};
}

Json estimate_json(const Game& rules, const Judgement& estimate) {
  return Json::object()
      .set("depth", estimate.depth)
      .set("value", plain_value(estimate.score))
      .set("move_value", plain_value(estimate.move_score))
      .set("best", move_names(rules, estimate.best));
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
  const Detail detail =
      request.effort().values.value_or(oracle.has_table() ? Detail::all : Detail::score);
  const std::size_t last_moves = request.options().integer("last").value_or(INT32_MAX);
  return {game, judge_moves(oracle, game, last_moves, detail, request.progress())};
}

std::vector<ReviewedMove> judge_moves(Oracle& oracle, const Located& game, std::size_t last_moves,
                                      Detail detail, Progress& progress) {
  const Game& rules = oracle.rules();
  std::vector<ReviewedMove> reviewed;
  State state = game.start;
  for (std::size_t made = 0; made < game.moves.size(); ++made) {
    if (game.moves.size() - made <= last_moves)
      reviewed.push_back({static_cast<int>(made) + 1, state, game.moves[made]});
    state = rules.play(state, game.moves[made]);
  }
  // From the end, so that each search finds the move that was played in the table.
  bool has_run_out = false;
  for (std::size_t done = 0; done < reviewed.size(); ++done) {
    auto& [place, before, move, judgement, estimate] = reviewed[reviewed.size() - 1 - done];
    progress.update({"reviewing", done, reviewed.size(), "moves"});
    try {
      // Each move makes Othello about three times easier, so an earlier position would only waste
      // the time again. In the line games, any position may be a quick win.
      if (!has_run_out || !rules.wins_have_margins() || oracle.is_quick(before)) {
        judgement = judge(oracle, before, move, detail);
        continue;
      }
    } catch (const OutOfTime&) {
      has_run_out = true;
    }
    estimate = estimate_move(rules, before, move);
  }
  return reviewed;
}

int ReviewReport::given_away(Side side) const {
  int total = 0;
  for (const ReviewedMove& move : moves)
    total += move.judgement && move.before.to_move == side ? move.judgement->regret() : 0;
  return total;
}

std::uint64_t ReviewReport::unsolved_moves() const {
  return std::ranges::count_if(moves, [](const ReviewedMove& move) { return !move.judgement; });
}

std::optional<int> ReviewReport::result() const {
  const Game& rules = *game.game;
  if (rules.status(game.state) == Status::over)
    return rules.final_score_for(Side::first, game.state);
  const ReviewedMove& last = moves.back();
  if (!last.judgement) return std::nullopt;
  return view_sign(last.before.to_move, Side::first) * last.judgement->move_score;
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
  const Game& rules = *report.game.game;
  Json moves = Json::array();
  for (const auto& [place, before, move, judgement, estimate] : report.moves) {
    moves.push(
        Json::object()
            .set("number", place)
            .set("move", rules.move_name(move))
            .set("action", rules.action_of(move))
            .set("board", rules.board_of(before))
            .set("to_move", number(before.to_move))
            .set("score", judgement ? Json(judgement->score) : Json())
            .set("move_score", judgement ? Json(judgement->move_score) : Json())
            .set("regret", judgement ? Json(judgement->regret()) : Json())
            .set("turns_result", judgement ? Json(judgement->turns_result()) : Json())
            .set("best", judgement ? Json(move_names(rules, judgement->best)) : Json::array())
            .set("estimate", estimate ? estimate_json(rules, *estimate) : Json()));
  }
  Json tags = Json::object();
  for (const auto& [name, text] : report.game.tags) tags.set(name, text);
  return position_json(rules, report.game.start)
      .set("status", status_name(rules.status(report.game.state)))
      .set("result", report.result())
      .set("tags", std::move(tags))
      .set("gave_away", Json::object()
                            .set("first", report.given_away(Side::first))
                            .set("second", report.given_away(Side::second)))
      .set("unsolved", report.unsolved_moves())
      .set("moves", std::move(moves));
}

}  // namespace plybase

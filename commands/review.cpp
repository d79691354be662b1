#include "commands/review.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/units.h"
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

std::optional<Judgement> judge_within(double seconds, Oracle& oracle, const ReviewedMove& move,
                                      Detail detail) {
  const RequestClock::Watch limit = time_limit(seconds);
  try {
    return judge(oracle, move.before, move.move, detail);
  } catch (const OutOfTime&) {
    return std::nullopt;
  }
}

Judgement estimate_within(double seconds, const Game& rules, const State& before, Move move) {
  constexpr int depth = 6;
  const RequestClock::Watch limit = time_limit(seconds);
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

std::vector<ReviewedMove> last_moves_of(const Located& game, std::size_t count) {
  std::vector<ReviewedMove> moves;
  State state = game.start;
  int number = 0;
  int move_number = 0;
  for (const Move move : game.moves) {
    move_number += move == pass_move ? 0 : 1;
    if (game.moves.size() - number++ <= count) moves.push_back({number, move_number, state, move});
    state = game.game->play(state, move);
  }
  return moves;
}

Json by_seat(const auto& figure) {
  return Json::object().set("first", figure(Side::first)).set("second", figure(Side::second));
}

Json number_of(const ReviewedMove* move) {
  return move == nullptr ? Json() : Json(move->number);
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
  if (request.options().is_on("by-player"))
    throw request.misuse("`by-player` is for a file of games");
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
  const double seconds = request.options().has("time") ? INFINITY : seconds_for_review;
  return {game, judge_moves(oracle, game, last_moves, detail, seconds, request.progress())};
}

std::vector<ReviewedMove> judge_moves(Oracle& oracle, const Located& game, std::size_t last_moves,
                                      Detail detail, double seconds, Progress& progress) {
  const Game& rules = oracle.rules();
  const auto start = std::chrono::steady_clock::now();
  std::vector<ReviewedMove> reviewed = last_moves_of(game, last_moves);
  // A tenth of the time is kept for a glance at each move that the rest does not reach.
  const double glance = seconds / 20 / static_cast<double>(reviewed.size());
  // From the end, so that each search finds the move that was played in the table.
  bool has_run_out = false;
  for (std::size_t done = 0; done < reviewed.size(); ++done) {
    ReviewedMove& one = reviewed[reviewed.size() - 1 - done];
    if (std::isinf(seconds)) {
      progress.update({"reviewing", done, reviewed.size(), "moves"});
    } else {
      progress.update({fmt::format("reviewing, {:.0f} s so far", seconds_since(start))});
    }
    // Each move makes Othello about three times easier, so an earlier position would only waste
    // the time again. In the line games, any position may be a quick win.
    if (oracle.is_quick(one.before)) {
      one.judgement = judge_within(INFINITY, oracle, one, detail);
    } else if (!has_run_out || !rules.wins_have_margins()) {
      one.judgement =
          judge_within(std::max(0.9 * seconds - seconds_since(start), glance), oracle, one, detail);
    }
    if (one.judgement) continue;
    has_run_out = true;
    one.estimate = estimate_within(glance, rules, one.before, one.move);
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

const ReviewedMove* ReviewReport::turning_move() const {
  const auto last =
      std::find_if(moves.rbegin(), moves.rend(), std::mem_fn(&ReviewedMove::turns_result));
  return last == moves.rend() ? nullptr : &*last;
}

const ReviewedMove* ReviewReport::first_exact_move() const {
  const ReviewedMove* first = nullptr;
  for (auto move = moves.rbegin(); move != moves.rend() && move->judgement; ++move) {
    if (move->move != pass_move) first = &*move;
  }
  return first;
}

std::optional<std::string> ReviewReport::player_name(Side side) const {
  const bool is_first = side == Side::first;
  for (const auto& [name, text] : game.tags) {
    std::string column = plain_column_name(name);
    for (const std::string_view ending : {"player", "name"}) {
      if (column.ends_with(ending))
        column = plain_column_name(column.substr(0, column.size() - ending.size()));
    }
    const bool is_seat = name == (is_first ? "PB" : "PW") ||
                         column == (is_first ? "black" : "white") || column == seat_name(side) ||
                         column == fold(side_name(*game.game, side));
    // PGN has a question mark for a name that is not known.
    if (is_seat && !trim(text).empty() && trim(text) != "?") return std::string(trim(text));
  }
  return std::nullopt;
}

std::string ReviewReport::player(Side side) const {
  const std::optional<std::string> name = player_name(side);
  if (!name) return std::string(side_name(*game.game, side));
  return (parse_integer(*name) ? "player " : "") + printable(*name);
}

std::string ReviewReport::players() const {
  if (!player_name(Side::first) && !player_name(Side::second)) return "";
  const auto with_side = [&](Side side) {
    return player_name(side) ? fmt::format("{} ({})", player(side), side_name(*game.game, side))
                             : player(side);
  };
  return with_side(Side::first) + " against " + with_side(Side::second);
}

Json review_json(const ReviewReport& report) {
  const Game& rules = *report.game.game;
  Json moves = Json::array();
  for (const auto& [place, move_number, before, move, judgement, estimate] : report.moves) {
    moves.push(
        Json::object()
            .set("number", place)
            .set("move_number", move == pass_move ? Json() : Json(move_number))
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
      .set("players", by_seat([&](Side side) { return report.player_name(side); }))
      .set("gave_away", by_seat([&](Side side) { return report.given_away(side); }))
      .set("turned_at", number_of(report.turning_move()))
      .set("exact_from", number_of(report.first_exact_move()))
      .set("unsolved", report.unsolved_moves())
      .set("moves", std::move(moves));
}

}  // namespace plybase

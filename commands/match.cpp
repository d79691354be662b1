#include "commands/match.h"

#include <cmath>
#include "lookup/answer_json.h"
#include "notation/names.h"

namespace plybase {
namespace {

// Judging a long game at the usual time for each position would take far longer than playing it.
constexpr double seconds_to_judge = 1;

Json mistake_json(const MatchGame& one) {
  if (!one.mistake) return {};
  const ReviewedMove& reviewed = *one.mistake;
  const Game& rules = *one.game.game;
  const Judgement& judgement = reviewed.judgement.value();
  return position_json(rules, reviewed.before)
      .set("number", reviewed.number)
      .set("player", reviewed.before.to_move == one.seat ? "first" : "second")
      .set("move", rules.move_name(reviewed.move))
      .set("action", rules.action_of(reviewed.move))
      .set("score", judgement.score)
      .set("move_score", judgement.move_score)
      .set("best", move_names(rules, judgement.best));
}

Json game_json(const MatchGame& one) {
  return Json::object()
      .set("transcript", moves_text(*one.game.game, one.game.moves))
      .set("first_plays", number(one.seat))
      .set("score", one.score)
      .set("resigned", one.was_resigned())
      .set("endless", one.is_endless)
      .set("first_mistake", mistake_json(one))
      .set("unjudged", one.unjudged);
}

// The games stream, so the counts come after them. An object's members are all but its braces.
std::string members_of(const Json& object) {
  const std::string line = object.line();
  return line.substr(1, line.rfind('}') - 1);
}

// To the end or the limit, or until the side to move resigns. `players` are those of `first` and
// `second`.
MatchGame play_on(const Located& opening, std::array<Agent*, 2> players, Side seat,
                  std::mt19937_64& random) {
  const Game& rules = *opening.game;
  Located game = opening;
  Repetitions repetitions(rules);
  for (Status status = Status::playing; (status = rules.status(game.state)) != Status::over;) {
    repetitions.add(game.state);
    if (repetitions.end_the_game())
      return {.game = std::move(game), .seat = seat, .is_endless = true};
    Move move = pass_move;
    if (status == Status::playing) {
      Agent& player = *players[game.state.to_move == seat ? 0 : 1];
      const Decision decision = player.decide(Turn::after(rules, game.start, game.moves));
      if (decision.resigns) break;
      move = decision.draw(random);
    }
    game.moves.push_back(move);
    game.state = rules.play(game.state, move);
  }
  MatchGame played{std::move(game), seat};
  const State& end = played.game.state;
  played.score = (played.was_resigned() ? -rules.max_score() : rules.final_score(end)) *
                 view_sign(end.to_move, seat);
  return played;
}

void find_first_mistake(Oracle& oracle, std::size_t given_moves, MatchGame& played) {
  Progress silent;
  RequestClock::current().set_default_seconds(seconds_to_judge);
  const std::vector<ReviewedMove> judged = judge_moves(
      oracle, played.game, played.game.moves.size() - given_moves, Detail::score, INFINITY, silent);
  RequestClock::current().set_default_seconds(usual_seconds);
  for (auto move = judged.begin(); move != judged.end() && !played.mistake; ++move) {
    if (!move->judgement) ++played.unjudged;
    if (move->is_mistake()) played.mistake = *move;
  }
}

}  // namespace

MatchResult match(Request& request,
                  const std::function<void(const MatchResult&, const MatchGame&)>& take) {
  const Options& options = request.options();
  if (!options.has("first") || !options.has("second"))
    throw request.misuse("match needs two players, as in `first perfect` `second random`");
  MatchResult result{
      request.position(),
      {shown_name(options.text("first").value()), shown_name(options.text("second").value())}};
  const std::uint64_t games = options.integer("games").value_or(options.is_on("swap") ? 2 : 1);
  const std::uint64_t seed = options.integer("seed").value();
  const Located& opening = result.opening;
  const Game& rules = *opening.game;
  if (rules.status(opening.state) == Status::over)
    throw InputError("the game is already over in that position");
  const bool swaps = options.is_on("swap") && games > 1;
  const auto player = [&](Side seat) {
    const int which = number(seat) - 1;
    const std::string& name = result.names[which];
    auto made = request.player({seat_name(seat), options.text(seat_name(seat)).value(), rules,
                                request.oracle_for_player(name, opening), seed + which});
    require_seat(*made, seat, name);
    if (swaps) require_seat(*made, other(seat), name);
    return made;
  };
  const std::array players = {player(Side::first), player(Side::second)};

  std::mt19937_64 random(seed);
  while (result.games < games) {
    const Side seat = swaps && result.games % 2 == 1 ? Side::second : Side::first;
    MatchGame played = play_on(opening, {players[0].get(), players[1].get()}, seat, random);
    find_first_mistake(request.any_oracle(opening.game), opening.moves.size(), played);
    ++result.games;
    ++(played.score > 0 ? result.wins : played.score < 0 ? result.losses : result.draws);
    take(result, played);
    request.progress().update({"playing", result.games, games, "games"});
  }
  return result;
}

void write_match_json(Request& request, const std::function<void(std::string_view)>& write) {
  const MatchResult result = match(request, [&](const MatchResult& so_far, const MatchGame& game) {
    if (so_far.games == 1) {
      write(fmt::format(R"({{{},"transcripts":[)",
                        members_of(position_json(*so_far.opening.game, so_far.opening.start)
                                       .set("first", so_far.names[0])
                                       .set("second", so_far.names[1]))));
    }
    write(fmt::format("{}{{{}}}", so_far.games > 1 ? "," : "", members_of(game_json(game))));
  });
  write(fmt::format("],{}}}\n",
                    members_of(request.with_notes(Json::object()
                                                      .set("games", result.games)
                                                      .set("first_wins", result.wins)
                                                      .set("draws", result.draws)
                                                      .set("second_wins", result.losses)))));
}

}  // namespace plybase

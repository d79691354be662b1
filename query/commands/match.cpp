#include <unistd.h>

#include <utility>

#include "analysis/match.h"

#include "lookup/answer_json.h"
#include "notation/names.h"
#include "query/commands/any_player.h"
#include "query/commands/command.h"
#include "query/report/wording.h"
#include "terminal/console.h"
#include "terminal/meter.h"

namespace plybase {
namespace {

// Judging a long game at the usual time for each position would take far longer than playing it.
constexpr double seconds_to_judge = 1;

struct MatchGame {
  Located game;
  // The side of the player that --first names, and that player's score.
  Side seat = Side::first;
  int score = 0;
  FirstMistake mistake;

  bool was_resigned() const { return game.game->status(game.state.position) != Status::over; }
};

struct MatchResult {
  std::array<std::string, 2> names;
  std::uint64_t games = 0;
  // Of the player that --first names.
  int wins = 0;
  int draws = 0;
  int losses = 0;

  void add(int score) {
    ++games;
    ++(score > 0 ? wins : score < 0 ? losses : draws);
  }
};

Json mistake_json(const MatchGame& one) {
  const auto& [index, reviewed, unjudged] = one.mistake;
  if (!index) return {};
  const Rules& rules = *one.game.game;
  const Judgement& judgement = reviewed.judgement.value();
  return position_json(rules, reviewed.before)
      .set("number", std::uint64_t{*index + 1})
      .set("player", reviewed.before.to_move == one.seat ? "first" : "second")
      .set("move", move_name(rules.geometry(), reviewed.move))
      .set("action", rules.action_of(reviewed.move))
      .set("score", judgement.score)
      .set("move_score", judgement.move_score)
      .set("best", move_names(rules.geometry(), judgement.best));
}

Json game_json(const MatchGame& one) {
  return Json::object()
      .set("transcript", moves_text(one.game.game->geometry(), one.game.moves))
      .set("first_plays", number(one.seat))
      .set("score", one.score)
      .set("resigned", one.was_resigned())
      .set("first_mistake", mistake_json(one))
      .set("unjudged", one.mistake.unjudged);
}

// The games stream, so the counts come after them. An object's members are all but its braces.
std::string members_of(const Json& object) {
  const std::string line = object.line();
  return line.substr(1, line.rfind('}') - 1);
}

std::string json_before_games(const Located& opening, const MatchResult& match) {
  return fmt::format(R"({{{},"transcripts":[)",
                     members_of(position_json(*opening.game, opening.start)
                                    .set("first", match.names[0])
                                    .set("second", match.names[1])));
}

std::string json_after_games(const MatchResult& match) {
  return fmt::format("],{}}}\n", members_of(Json::object()
                                                .set("games", match.games)
                                                .set("first_wins", match.wins)
                                                .set("draws", match.draws)
                                                .set("second_wins", match.losses)));
}

std::string mistake_text(const Rules& rules, const FirstMistake& mistake) {
  const std::string unjudged =
      mistake.unjudged == 0
          ? ""
          : fmt::format(" {} could not be judged in time.",
                        counted(mistake.unjudged, mistake.index ? "earlier move" : "move"));
  if (!mistake.index)
    return (mistake.unjudged == 0 ? "No mistake." : "No mistake was found.") + unjudged;
  const Judgement& judgement = mistake.move.judgement.value();
  return fmt::format("First mistake: move {}, {}'s {}, turned {} into {}; better: {}.{}",
                     *mistake.index + 1, side_name(rules, mistake.move.before.to_move),
                     move_label(rules, mistake.move.move), signed_integer(judgement.score),
                     signed_integer(judgement.move_score), moves_label(rules, judgement.best),
                     unjudged);
}

std::string game_text(const MatchResult& match, const MatchGame& one) {
  const Rules& rules = *one.game.game;
  const int begins = one.seat == Side::first ? 0 : 1;
  return fmt::format("Game {}: {} ({}) against {} ({}): {}.\n  {}\n  {}\n", match.games,
                     printable(match.names[begins]), side_name(rules, Side::first),
                     printable(match.names[1 - begins]), side_name(rules, Side::second),
                     one.was_resigned()
                         ? fmt::format("{} resigned", side_name(rules, one.game.state.to_move))
                         : result_words(rules, one.seat, one.score),
                     moves_label(rules, one.game.moves), mistake_text(rules, one.mistake));
}

std::string text_after_games(const MatchResult& match) {
  return fmt::format("\nOf {}, {} won {}, {} won {}, and {} {} drawn.\n",
                     counted(match.games, "game"), printable(match.names[0]), match.wins,
                     printable(match.names[1]), match.losses, match.draws,
                     match.draws == 1 ? "was" : "were");
}

// `players` are those of --first and --second.
MatchGame play_and_judge(Context& context, const Located& opening, std::array<Agent*, 2> players,
                         Side seat, std::mt19937_64& random) {
  const Rules& rules = *opening.game;
  if (seat == Side::second) std::swap(players[0], players[1]);
  MatchGame played{play_out(opening, players, random), seat};
  const State& end = played.game.state;
  played.score = (played.was_resigned() ? -rules.max_score() : rules.final_score(end.position)) *
                 (end.to_move == seat ? 1 : -1);
  RequestClock::current().set_default_seconds(seconds_to_judge);
  played.mistake =
      first_mistake(context.any_oracle(opening.game), played.game, opening.moves.size());
  RequestClock::current().set_default_seconds(usual_seconds);
  return played;
}

int run_match(const Arguments& arguments, Context& context) {
  if (!arguments.has("first") || !arguments.has("second"))
    throw InputError("match needs two players, as in --first perfect --second random");
  MatchResult match{{arguments.text("first").value(), arguments.text("second").value()}};
  const std::uint64_t games =
      arguments.integer("games", 1, 1'000'000).value_or(arguments.has("swap") ? 2 : 1);
  const std::uint64_t seed = arguments.integer("seed", 0, INT32_MAX).value_or(1);
  const Located opening = context.position();
  const Rules& rules = *opening.game;
  if (rules.status(opening.state.position) == Status::over)
    throw InputError("the game is already over in that position");
  const auto player = [&](int which) {
    return make_any_player(match.names[which],
                           {arguments, context, rules,
                            oracle_for_player(match.names[which], context, opening), seed + which});
  };
  const std::array players = {player(0), player(1)};
  const bool swaps = arguments.has("swap") && games > 1;
  for (const int which : {0, 1}) {
    const Side seat = which == 0 ? Side::first : Side::second;
    require_seat(*players[which], seat, match.names[which]);
    if (swaps) require_seat(*players[which], other(seat), match.names[which]);
  }

  std::mt19937_64 random(seed);
  const auto progress = progress_meter();
  const bool as_json = arguments.has("json");
  std::string text = as_json ? json_before_games(opening, match) : "";
  while (match.games < games) {
    const MatchGame played =
        play_and_judge(context, opening, {players[0].get(), players[1].get()},
                       swaps && match.games % 2 == 1 ? Side::second : Side::first, random);
    match.add(played.score);
    text += as_json
                ? fmt::format("{}{{{}}}", match.games > 1 ? "," : "", members_of(game_json(played)))
                : game_text(match, played);
    progress->update({"playing", match.games, games, "games"});
    if (text.size() < 1 << 16) continue;
    if (isatty(STDOUT_FILENO) != 0) progress->finish();
    print(std::exchange(text, {}));
  }
  progress->finish();
  print(text + (as_json ? json_after_games(match) : text_after_games(match)));
  return 0;
}

}  // namespace

Command match_command() {
  return {"match",
          "games between two players, with each game's first mistake",
          {"plybase match --first PLAYER --second PLAYER [POSITION [SIDE]] [OPTION...]",
           "Plays whole games, counts the results, and finds the first move of each that gave "
           "something away.\n" +
               any_player_forms(),
           {game_option,
            moves_option,
            dialect_option,
            columns_option,
            to_move_option,
            {"first", "PLAYER", "the player who begins"},
            {"second", "PLAYER", "the other"},
            {"games", "N", "default: 1, or 2 with --swap"},
            {"swap", "", "the players change sides after each game"},
            {"seed", "N", "for the players' random choices (default 1)"},
            timeout_option,
            missing_q_option,
            engine_input_option,
            {"time", "SECONDS",
             "the most to spend on solving one position (default: 60 to play, 1 to judge)"},
            threads_option,
            memory_option,
            json_option,
            db_option},
           {"plybase match --first perfect --second slips:0.2 --games 10 --swap",
            "plybase match --game othello-8x8 --first depth:6 --second gtp:/usr/games/gtp-rhino"}},
          run_match};
}

}  // namespace plybase

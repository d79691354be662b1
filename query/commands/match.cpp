#include <algorithm>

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
  std::vector<MatchGame> games;

  int count(int outcome) const {
    return static_cast<int>(
        std::ranges::count(games, outcome, [](const MatchGame& one) { return sign(one.score); }));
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

Json match_json(const Located& opening, const MatchResult& match) {
  Json games = Json::array();
  for (const MatchGame& one : match.games) {
    games.push(Json::object()
                   .set("transcript", moves_text(opening.game->geometry(), one.game.moves))
                   .set("first_plays", number(one.seat))
                   .set("score", one.score)
                   .set("resigned", one.was_resigned())
                   .set("first_mistake", mistake_json(one))
                   .set("unjudged", one.mistake.unjudged));
  }
  return position_json(*opening.game, opening.start)
      .set("first", match.names[0])
      .set("second", match.names[1])
      .set("games", std::uint64_t{match.games.size()})
      .set("first_wins", match.count(1))
      .set("draws", match.count(0))
      .set("second_wins", match.count(-1))
      .set("transcripts", std::move(games));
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

std::string match_text(const Rules& rules, const MatchResult& match) {
  std::string text;
  for (int number = 0; const MatchGame& one : match.games) {
    const int begins = one.seat == Side::first ? 0 : 1;
    text += fmt::format("Game {}: {} ({}) against {} ({}): {}.\n  {}\n  {}\n", ++number,
                        printable(match.names[begins]), side_name(rules, Side::first),
                        printable(match.names[1 - begins]), side_name(rules, Side::second),
                        one.was_resigned()
                            ? fmt::format("{} resigned", side_name(rules, one.game.state.to_move))
                            : result_words(rules, one.seat, one.score),
                        moves_label(rules, one.game.moves), mistake_text(rules, one.mistake));
  }
  return text + fmt::format("\nOf {}, {} won {}, {} won {}, and {} {} drawn.\n",
                            counted(match.games.size(), "game"), printable(match.names[0]),
                            match.count(1), printable(match.names[1]), match.count(-1),
                            match.count(0), match.count(0) == 1 ? "was" : "were");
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

  std::mt19937_64 random(seed);
  const auto progress = progress_meter();
  while (match.games.size() < games) {
    const std::size_t begins = arguments.has("swap") ? match.games.size() % 2 : 0;
    const Located game =
        play_out(opening, {players[begins].get(), players[1 - begins].get()}, random);
    const Side seat = begins == 0 ? Side::first : Side::second;
    MatchGame& played = match.games.emplace_back(MatchGame{game, seat});
    played.score =
        (played.was_resigned() ? -rules.max_score() : rules.final_score(game.state.position)) *
        (game.state.to_move == seat ? 1 : -1);
    progress->update({"playing", match.games.size(), games, "games"});
  }
  if (!arguments.has("time")) context.allow_seconds(seconds_to_judge);
  Oracle& oracle = context.any_oracle(opening.game);
  for (std::uint64_t done = 0; MatchGame & one : match.games) {
    one.mistake = first_mistake(oracle, one.game, opening.moves.size());
    progress->update({"judging", ++done, games, "games"});
  }
  progress->finish();
  print(arguments.has("json") ? match_json(opening, match).line() : match_text(rules, match));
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

#include "commands/match.h"
#include "base/text.h"
#include "notation/names.h"
#include "query/commands/command.h"
#include "query/report/wording.h"

namespace plybase {
namespace {

std::string mistake_text(const Game& rules, const MatchGame& one) {
  const std::string unjudged =
      one.unjudged == 0 ? ""
                        : fmt::format(" {} could not be judged in time.",
                                      counted(one.unjudged, one.mistake ? "earlier move" : "move"));
  if (!one.mistake) return (one.unjudged == 0 ? "No mistake." : "No mistake was found.") + unjudged;
  const ReviewedMove& mistake = *one.mistake;
  const Judgement& judgement = mistake.judgement.value();
  return fmt::format("First mistake: move {}, {}'s {}, turned {} into {}; better: {}.{}",
                     mistake.move_number, side_name(rules, mistake.before.to_move),
                     move_label(rules, mistake.move), signed_integer(judgement.score),
                     signed_integer(judgement.move_score), moves_label(rules, judgement.best),
                     unjudged);
}

std::string game_text(const MatchResult& match, const MatchGame& one) {
  const Game& rules = *one.game.game;
  const int begins = one.seat == Side::first ? 0 : 1;
  return fmt::format(
      "Game {}: {} ({}) against {} ({}): {}.\n  {}\n  {}\n", match.games,
      printable(match.names[begins]), side_name(rules, Side::first),
      printable(match.names[1 - begins]), side_name(rules, Side::second),
      one.was_resigned() ? fmt::format("{} resigned", side_name(rules, one.game.state.to_move))
      : one.is_endless ? fmt::format("a draw, since positions came again {} times", max_repetitions)
                       : result_words(rules, one.seat, one.score),
      moves_label(rules, one.game.moves), mistake_text(rules, one));
}

std::string text_after_games(const MatchResult& match) {
  return fmt::format("\nOf {}, {} won {}, {} won {}, and {} {} drawn.\n",
                     counted(match.games, "game"), printable(match.names[0]), match.wins,
                     printable(match.names[1]), match.losses, match.draws,
                     match.draws == 1 ? "was" : "were");
}

}  // namespace

int run_match(Request& request) {
  if (request.options().is_on("json")) return print_json(request);
  const MatchResult result = match(request, [&](const MatchResult& so_far, const MatchGame& game) {
    print(request, game_text(so_far, game));
  });
  print(request, text_after_games(result));
  return 0;
}

}  // namespace plybase

#include "analysis/match.h"

#include "notation/transcript.h"

namespace plybase {

Located play_out(Located opening, std::array<Agent*, 2> players, std::mt19937_64& random) {
  Located game = std::move(opening);
  const Rules& rules = *game.game;
  for (Status status = Status::playing;
       (status = rules.status(game.state.position)) != Status::over;) {
    Agent& player = *players[number(game.state.to_move) - 1];
    Move move = pass_move;
    if (status == Status::playing) {
      const Decision decision = player.decide(Turn::after(rules, game.start, game.moves));
      if (decision.resigns) break;
      move = decision.draw(random);
    }
    game.moves.push_back(move);
    game.state = rules.play(game.state, game.moves.back());
  }
  return game;
}

FirstMistake first_mistake(Oracle& oracle, const Located& game, std::size_t given) {
  const auto own_moves = game.moves.begin() + static_cast<std::ptrdiff_t>(given);
  const Located played{game.game,
                       replay(*game.game, game.start, {game.moves.begin(), own_moves}),
                       {own_moves, game.moves.end()},
                       game.state};
  Progress silent;
  FirstMistake mistake{};
  std::size_t index = given;
  for (const ReviewedMove& move : review(oracle, played, {Detail::score}, silent)) {
    if (move.judgement && move.judgement->regret() > 0) return {index, move, mistake.unjudged};
    mistake.unjudged += move.judgement ? 0 : 1;
    ++index;
  }
  return mistake;
}

}  // namespace plybase

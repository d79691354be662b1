#include "analysis/games.h"

#include <algorithm>

#include "notation/transcript.h"

namespace plybase {

int moves_without_passes(std::span<const Move> moves) {
  return static_cast<int>(std::ssize(moves) - std::ranges::count(moves, pass_move));
}

std::vector<PlayedGame> play_games(const Game& rules, Agent* agent, Agent* opponent,
                                   const std::vector<Side>& seats, std::mt19937_64& random,
                                   const std::vector<Move>& opening) {
  std::vector<PlayedGame> games(seats.size(), PlayedGame{.moves = opening});
  std::vector<State> states(seats.size(), replay(rules, rules.start_state(), opening));
  std::vector<Repetitions> repetitions(seats.size(), Repetitions(rules));
  for (Repetitions& one : repetitions) one.add(states.front());
  const auto advance = [&](Agent* player, bool is_agents_turn) {
    std::vector<std::size_t> waiting;
    std::vector<Turn> asked;
    for (std::size_t i = 0; i < games.size(); ++i) {
      if ((states[i].to_move == seats[i]) != is_agents_turn || games[i].is_endless ||
          rules.status(states[i]) == Status::over)
        continue;
      waiting.push_back(i);
      if (player != nullptr && rules.status(states[i]) == Status::playing)
        asked.push_back({states[i], games[i].moves});
    }
    const std::vector<Decision> answers =
        asked.empty() ? std::vector<Decision>() : player->decide_all(asked);
    auto next_answer = answers.begin();
    for (const std::size_t i : waiting) {
      const MoveList moves = rules.moves(states[i]);
      const bool has_choice = moves[0] != pass_move;
      const Decision decision = player != nullptr && has_choice
                                    ? *next_answer++
                                    : Decision::uniform({moves.begin(), moves.end()});
      const Move move = decision.draw(random);
      if (is_agents_turn && has_choice) {
        games[i].turns.emplace_back(std::ssize(games[i].moves), decision);
        games[i].chance *= decision.probability_of(move);
      }
      games[i].moves.push_back(move);
      states[i] = rules.play(states[i], move);
      repetitions[i].add(states[i]);
      games[i].is_endless = repetitions[i].end_the_game();
    }
    return !waiting.empty();
  };
  for (bool goes_on = true; goes_on;) {
    goes_on = advance(agent, true);
    goes_on = advance(opponent, false) || goes_on;
  }
  for (std::size_t i = 0; i < games.size(); ++i) {
    games[i].seat = seats[i];
    games[i].score = games[i].is_endless ? 0 : rules.final_score_for(seats[i], states[i]);
  }
  return games;
}

}  // namespace plybase

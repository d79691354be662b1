// Whole games between two agents.
#pragma once

#include <random>
#include <vector>

#include "analysis/grading/agent.h"

namespace plybase {

int moves_without_passes(std::span<const Move> moves);

struct PlayedGame {
  // The agent's.
  Side seat = Side::first;
  std::vector<Move> moves;
  // After how many moves the agent was asked, and what it said.
  std::vector<std::pair<std::ptrdiff_t, Decision>> turns;
  // For the agent, and the chance that it would play its part again.
  int score = 0;
  double chance = 1;
  // It went round in circles until the limit made it a draw.
  bool is_endless = false;
};

// A game for each of `seats`, side by side, so that an agent gets its positions in batches. Without
// an agent or an opponent, that side plays uniformly at random. Neither may resign. Each game
// begins with the moves of `opening`.
std::vector<PlayedGame> play_games(const Game& rules, Agent* agent, Agent* opponent,
                                   const std::vector<Side>& seats, std::mt19937_64& random,
                                   const std::vector<Move>& opening = {});

}  // namespace plybase

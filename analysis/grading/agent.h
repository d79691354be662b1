// Anything that picks moves: a built-in player, a policy file or an engine.
#pragma once

#include <optional>
#include <random>
#include <vector>

#include "games/rules.h"

namespace plybase {

struct Choice {
  Move move;
  double probability;
};

struct Decision {
  // Distinct legal moves, whose probabilities add up to 1.
  std::vector<Choice> choices;
  // The agent's own idea of the position's worth to the side to move.
  std::optional<double> value;

  static Decision uniform(const std::vector<Move>& moves);
  double probability_of(Move move) const;
  Move draw(std::mt19937_64& random) const;
  // Throws InputError for a repeated move, or probabilities that are not a distribution up to
  // rounding.
  void normalise(const Geometry& board);
};

class Agent {
 public:
  Agent() = default;
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;
  virtual ~Agent() = default;

  // Only for positions that have a placement.
  virtual Decision decide(const State& state) = 0;
};

// "0.25", "0,25" or "25%". Throws InputError outside 0 to 1.
double parse_probability(std::string_view text);
double parse_agent_value(std::string_view text);

}  // namespace plybase

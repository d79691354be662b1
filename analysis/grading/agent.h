// Anything that picks moves: a built-in player, a policy file or an engine.
#pragma once

#include <optional>
#include <random>
#include <span>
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
  // For an agent that is a table: whether it has the position, has only a symmetric one, or lacks
  // it.
  enum Origin : std::uint8_t { computed, listed, symmetric, missing, origins };
  Origin origin = computed;

  static Decision uniform(const std::vector<Move>& moves);
  double probability_of(Move move) const;
  Move draw(std::mt19937_64& random) const;
  // Throws InputError for a repeated move, or probabilities that are not a distribution up to
  // rounding.
  void normalise(const Geometry& board);
};

// What decide() throws to give the game up. Only an agent that follows whole games may.
struct Resignation : std::exception {
  const char* what() const noexcept override { return "the player resigned"; }
};

class Agent {
 public:
  Agent() = default;
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;
  virtual ~Agent() = default;

  // Only for positions that have a placement.
  virtual Decision decide(const State& state) = 0;
  // Told before decide() how the position arose, in a game that is played move by move.
  virtual void follow(const State& /*start*/, const std::vector<Move>& /*moves*/) {}
  // How many positions it likes to get at once.
  virtual std::size_t batch_size() const { return 1; }
  virtual std::vector<Decision> decide_all(std::span<const State> states);
};

constexpr double max_agent_value = 1e6;

// "0.25", "0,25" or "25%". Throws InputError outside 0 to 1.
double parse_probability(std::string_view text);
// Nothing for a move that is not legal and has no probability, as a masked softmax lists them.
std::optional<Choice> parse_choice(const Rules& rules, const State& state, std::string_view move,
                                   double probability);
double parse_agent_value(std::string_view text);

}  // namespace plybase

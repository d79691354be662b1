// Anything that picks moves: a built-in player, a policy file or an engine.
#pragma once

#include <optional>
#include <random>
#include <span>
#include <vector>

#include "base/errors.h"
#include "games/game.h"
#include "notation/dialects/dialect.h"

namespace plybase {

struct Choice {
  Move move;
  double probability;
};

// What an agent is asked about.
struct Turn {
  State state;
  // Moves that lead there from the start of the game, passes included, if any are known.
  std::optional<std::vector<Move>> history;

  static Turn after(const Game& rules, const State& from, const std::vector<Move>& moves);
};

// What a grade does about a reply that is not legal or cannot be read.
enum class OnIllegal {
  error,
  // The same, where the user could have it counted.
  advise,
  count
};
// From a catch block. It throws the error on, unless such replies count. An ambiguous one never
// does.
void count_or_throw(InputError& error, OnIllegal on_illegal);

struct Decision {
  // Distinct legal moves, whose probabilities add up to 1 with `illegal`.
  std::vector<Choice> choices;
  // The agent's own idea of the position's worth to the side to move.
  std::optional<double> value;
  // For an agent that is a table: whether it has the position, has only a symmetric one, or lacks
  // it.
  enum Origin : std::uint8_t { computed, listed, symmetric, missing, origins };
  Origin origin = computed;
  // The chance of a reply that is none of the choices.
  double illegal = 0;
  // The same, once it has been given to the worst moves.
  double counted_illegal = 0;
  // Its own likeliest reply, if that was a legal move. It is set with `counted_illegal`.
  std::optional<Move> own_move;
  // Then it has no choices.
  bool resigns = false;

  static Decision unreadable() { return {.illegal = 1}; }
  static Decision resignation() { return {.resigns = true}; }
  static Decision uniform(const std::vector<Move>& moves);
  double probability_of(Move move) const;
  Move draw(std::mt19937_64& random) const;
  // Throws InputError for a repeated move, or probabilities that are not a distribution up to
  // rounding.
  void normalise(const Game& rules);
};

class Agent {
 public:
  Agent() = default;
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;
  virtual ~Agent() = default;

  enum class History { unused, wanted, needed };

  // Only for positions that have a move other than a pass.
  virtual Decision decide(const Turn& turn) = 0;
  // Finding one may take a search.
  virtual History use_of_history() const { return History::unused; }
  // A table that has no row for a seat does not play it.
  virtual bool plays(Side /*seat*/) const { return true; }
  // How many positions it likes to get at once.
  virtual std::size_t batch_size() const { return 1; }
  virtual std::vector<Decision> decide_all(std::span<const Turn> turns);
};

// Those that it plays. Both, for null.
std::vector<Side> seats_of(const Agent* agent);
// Throws InputError unless the agent plays that seat.
void require_seat(const Agent& agent, Side seat, std::string_view name);

constexpr double max_agent_value = 1e6;

// "0.25", "0,25" or "25%".
std::optional<double> parse_decimal(std::string_view text);
// The same. Throws InputError outside 0 to 1.
double parse_probability(std::string_view text);
// One move, which may be a pair of row and column or stand in a model's dressing. Nothing for one
// that is not legal and has no probability, as a masked softmax lists them. Throws InputError.
std::optional<Choice> parse_choice(const Game& rules, const State& state, std::string_view reply,
                                   double probability, Dialect dialect);
double parse_agent_value(std::string_view text);

}  // namespace plybase

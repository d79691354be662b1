#include "analysis/grading/players.h"

#include <algorithm>

#include "base/text.h"
#include "lookup/answer.h"
#include "lookup/cell_oracle.h"
#include "search/deepening.h"
#include "search/random/uct.h"

namespace plybase {
namespace {

class BuiltInPlayer final : public Agent {
 public:
  using Rule = std::function<Decision(const State&)>;

  explicit BuiltInPlayer(Rule rule) : rule_(std::move(rule)) {}

  Decision decide(const Turn& turn) override {
    const RequestClock::Running timed;
    return rule_(turn.state);
  }

 private:
  Rule rule_;
};

// Picks uniformly among the moves that a function rates highest.
BuiltInPlayer::Rule maximising(
    const Game& rules, std::function<double(const State& before, const State& after)> rating) {
  return [&rules, rating = std::move(rating)](const State& state) {
    const MoveList moves = rules.moves(state);
    std::vector<double> ratings;
    for (const Move move : moves) ratings.push_back(rating(state, rules.play(state, move)));
    const double highest = *std::ranges::max_element(ratings);
    std::vector<Move> best;
    for (int i = 0; i < moves.size(); ++i) {
      if (ratings[i] >= highest - 1e-9) best.push_back(moves[i]);
    }
    return Decision::uniform(best);
  };
}

// With the chance `slips`, it picks among all moves.
Decision perfect_move(Oracle& oracle, double slips, const State& state) {
  Decision perfect = Decision::uniform(moves_keeping_score(oracle, state));
  if (slips == 0) return perfect;
  const MoveList moves = oracle.rules().moves(state);
  Decision mixed = Decision::uniform({moves.begin(), moves.end()});
  for (Choice& choice : mixed.choices)
    choice.probability =
        slips * choice.probability + (1 - slips) * perfect.probability_of(choice.move);
  return mixed;
}

Decision searched_move(const DepthSearch& search, int depth, const State& state) try {
  return Decision::uniform(search(state, depth).best());
} catch (const OutOfTime&) {
  // A shallower search would make the move depend on the machine.
  throw OutOfTime(Remedy{"`time` allows more"}, "a search to depth {} did not end within {:g} s",
                  depth, RequestClock::current().allowed_seconds());
}

// Wins less losses for the player who moved from `before` to `after`.
double playout_balance(const Game& rules, const State& before, const State& after, int playouts,
                       std::uint64_t seed) {
  std::mt19937_64 random(
      seed_of(Position{seed_of(before.position) + seed, seed_of(after.position)}));
  int balance = 0;
  Pacer pacer;
  for (int playout = 0; playout < playouts; ++playout) {
    balance += random_outcome(rules, after, before.to_move, random);
    pacer.add(max_cells * rules.work_per_move());
  }
  return balance;
}

int number_in(std::string_view name, const std::vector<std::string>& parts, int most) {
  const auto number = parts.size() > 1 ? parse_integer(parts[1]) : std::nullopt;
  if (number && *number >= 1 && *number <= most) return *number;
  throw InputError("the player {} needs a number from 1 to {}, as in {}:2", quote(name),
                   with_commas(most), parts[0]);
}

BuiltInPlayer::Rule rule_of(std::string_view name, const Game& rules,
                            const std::function<Oracle&()>& oracle, std::uint64_t seed) {
  const std::string plain = fold(trim(name));
  const std::vector<std::string> parts = split(plain, ':');
  if (plain == "random") return maximising(rules, [](const State&, const State&) { return 0; });
  if (plain == "perfect") return std::bind_front(perfect_move, std::ref(oracle()), 0);
  if (plain == "quickest")
    return [&exact = oracle()](const State& at) {
      return Decision::uniform(quickest_moves(exact, at));
    };
  if (parts[0] == "slips") {
    if (parts.size() != 2)
      throw InputError("the player {} needs a chance from 0 to 1, as in slips:0.1", quote(name));
    const double chance = std::min(parse_probability(parts[1]), 1.0);
    return std::bind_front(perfect_move, std::ref(oracle()), chance);
  }
  if (plain == "greedy") {
    return maximising(rules, [&exact = oracle()](const State& before, const State& after) {
      if (const auto random = exact.exact_random_play(after))
        return view_sign(before.to_move, after.to_move) * (random->win - random->loss);
      if (exact.of_cells() == nullptr && !exact.has_table())
        throw LimitError(
            "greedy needs exact random-play values, which this position is too large for; the "
            "player playouts:1000 estimates them");
      if (exact.of_cells() == nullptr)
        throw InputError("greedy needs random-play values, which {} was built without",
                         exact.rules().name());
      throw LimitError(
          "greedy needs exact random-play values, which are solved on the spot only up to {} empty "
          "cells; the player playouts:1000 estimates them",
          max_empties_for_random);
    });
  }
  if (parts[0] == "depth" && parts.size() <= 3) {
    const Weights weights = parts.size() == 3 ? parse_weights(parts[2]) : Weights{};
    return std::bind_front(searched_move, make_depth_search(rules, weights),
                           number_in(name, parts, max_cells));
  }
  if (parts[0] == "playouts" && parts.size() <= 2) {
    return maximising(rules, [&rules, playouts = number_in(name, parts, 1'000'000), seed](
                                 const State& before, const State& after) {
      return playout_balance(rules, before, after, playouts, seed);
    });
  }
  if (parts[0] == "mcts" && parts.size() <= 2) {
    return [&rules, simulations = number_in(name, parts, 10'000'000), seed](const State& state) {
      std::mt19937_64 random(seed_of(Position{seed_of(state.position), seed}));
      return Decision::uniform(most_visited_moves(rules, state, simulations, random));
    };
  }
  throw InputError("unknown player {}; a player is {}", quote(name), player_forms);
}

}  // namespace

std::unique_ptr<Agent> make_player(std::string_view name, const Game& rules,
                                   const std::function<Oracle&()>& oracle, std::uint64_t seed) {
  return std::make_unique<BuiltInPlayer>(rule_of(name, rules, oracle, seed));
}

}  // namespace plybase

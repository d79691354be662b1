#include "analysis/grading/players.h"

#include <algorithm>

#include "base/text.h"
#include "lookup/answer.h"
#include "search/tuned_search.h"

namespace plybase {
namespace {

// Picks uniformly among the placements that a function rates highest.
class Maximiser final : public Agent {
 public:
  using Rating = std::function<double(Position before, Position after)>;

  Maximiser(const Rules& rules, Rating rating) : rules_(rules), rating_(std::move(rating)) {}

  Decision decide(const Turn& turn) override {
    const RequestClock::Running timed;
    const MoveList moves = rules_.moves(turn.state.position);
    std::vector<double> ratings;
    for (const Move move : moves) {
      ratings.push_back(rating_(turn.state.position, rules_.play(turn.state.position, move)));
    }
    const double highest = *std::ranges::max_element(ratings);
    std::vector<Move> best;
    for (int i = 0; i < moves.size(); ++i) {
      if (ratings[i] >= highest - 1e-9) best.push_back(moves[i]);
    }
    return Decision::uniform(best);
  }

 private:
  const Rules& rules_;
  Rating rating_;
};

class Perfect final : public Agent {
 public:
  // With the chance `slips`, it picks among all moves.
  Perfect(Oracle& oracle, double slips) : oracle_(oracle), slips_(slips) {}

  Decision decide(const Turn& turn) override {
    Decision perfect = Decision::uniform(moves_keeping_score(oracle_, turn.state.position));
    if (slips_ == 0) return perfect;
    const MoveList moves = oracle_.rules().moves(turn.state.position);
    Decision mixed = Decision::uniform({moves.begin(), moves.end()});
    for (Choice& choice : mixed.choices)
      choice.probability =
          slips_ * choice.probability + (1 - slips_) * perfect.probability_of(choice.move);
    return mixed;
  }

 private:
  Oracle& oracle_;
  double slips_;
};

class Quickest final : public Agent {
 public:
  explicit Quickest(Oracle& oracle) : oracle_(oracle) {}

  Decision decide(const Turn& turn) override {
    return Decision::uniform(quickest_moves(oracle_, turn.state.position));
  }

 private:
  Oracle& oracle_;
};

class Searcher final : public Agent {
 public:
  Searcher(const Rules& rules, int depth, Weights weights)
      : search_(rules, weights), depth_(depth) {}

  Decision decide(const Turn& turn) override {
    const RequestClock::Running timed;
    try {
      return Decision::uniform(search_.search(turn.state.position, depth_).best());
    } catch (const OutOfTime&) {
      // A shallower search would make the move depend on the machine.
      throw OutOfTime(Remedy{"`time` allows more"},
                      "a search to depth {} did not end within {:g} s", depth_,
                      RequestClock::current().allowed_seconds());
    }
  }

 private:
  TunedSearch search_;
  int depth_;
};

// Wins less losses for the player who moved from `before` to `after`.
double playout_balance(const Rules& rules, Position before, Position after, int playouts,
                       std::uint64_t seed) {
  std::mt19937_64 random(seed_of(Position{seed_of(before) + seed, seed_of(after)}));
  int balance = 0;
  Pacer pacer;
  for (int playout = 0; playout < playouts; ++playout) {
    Position position = after;
    int view = -1;
    for (MoveList moves = rules.moves(position); !moves.empty(); moves = rules.moves(position)) {
      position = rules.play(position, moves[static_cast<int>(random() % moves.size())]);
      view = -view;
      pacer.add(rules.work_per_move());
    }
    balance += view * sign(rules.final_score(position));
  }
  return balance;
}

int number_in(std::string_view name, const std::vector<std::string>& parts, int most) {
  const auto number = parts.size() > 1 ? parse_integer(parts[1]) : std::nullopt;
  if (number && *number >= 1 && *number <= most) return *number;
  throw InputError("the player {} needs a number from 1 to {}, as in {}:2", quote(name),
                   with_commas(most), parts[0]);
}

}  // namespace

std::unique_ptr<Agent> make_player(std::string_view name, const Rules& rules,
                                   const std::function<Oracle&()>& oracle, std::uint64_t seed) {
  const std::string plain = fold(trim(name));
  const std::vector<std::string> parts = split(plain, ':');
  const auto maximiser = [&](Maximiser::Rating rating) {
    return std::make_unique<Maximiser>(rules, std::move(rating));
  };
  if (plain == "random") return maximiser([](Position, Position) { return 0; });
  if (plain == "perfect") return std::make_unique<Perfect>(oracle(), 0);
  if (plain == "quickest") return std::make_unique<Quickest>(oracle());
  if (parts[0] == "slips") {
    if (parts.size() != 2)
      throw InputError("the player {} needs a chance from 0 to 1, as in slips:0.1", quote(name));
    const double chance = std::min(parse_probability(parts[1]), 1.0);
    return std::make_unique<Perfect>(oracle(), chance);
  }
  if (plain == "greedy") {
    return maximiser([&exact = oracle()](Position, Position after) {
      if (const auto random = exact.exact_random_play(after)) return random->loss - random->win;
      throw LimitError(
          "greedy needs exact random-play values, which are solved on the spot only up to {} empty "
          "cells; the player playouts:1000 estimates them",
          max_empties_for_random);
    });
  }
  if (parts[0] == "depth" && parts.size() <= 3) {
    return std::make_unique<Searcher>(rules, number_in(name, parts, max_cells),
                                      parts.size() == 3 ? parse_weights(parts[2]) : Weights{});
  }
  if (parts[0] == "playouts" && parts.size() <= 2) {
    return maximiser([&rules, playouts = number_in(name, parts, 1'000'000), seed](Position before,
                                                                                  Position after) {
      return playout_balance(rules, before, after, playouts, seed);
    });
  }
  throw InputError("unknown player {}; a player is {}", quote(name), player_forms);
}

}  // namespace plybase

// Seeded random positions, each of which can arise and has a move other than a pass.
#pragma once

#include <random>
#include <vector>

#include "analysis/grading/agent.h"
#include "analysis/reachability.h"
#include "lookup/oracle.h"

namespace plybase {

enum class SampleBy {
  // Every position is as likely as any other.
  position,
  // Every stage is, and random play leads there.
  stage,
  // The positions that an agent meets in its own games, in both seats by turns.
  play,
};

std::string_view sampling_name(SampleBy by);

struct Range {
  static constexpr int no_limit = 1 << 30;
  int least = 0;
  int most = no_limit;

  // "3-7" or "5". Throws InputError.
  static Range parse(std::string_view text, int limit);
  bool contains(int number) const { return number >= least && number <= most; }
};

struct Sampled {
  // It has a history if a random game led there.
  Turn turn;
  // The same for positions of one game.
  std::uint64_t group = 0;
  // The agent's, where its own play has made it answer already.
  std::optional<Decision> decision;
};

class Sampler {
 public:
  // By position if the game is stored whole and `by` is not given, and else by stage. A missing
  // agent or opponent plays at random. Throws InputError if the game cannot be sampled so. It keeps
  // to `pieces` where that is cheap, and throws LimitError where it finds no position with so many.
  Sampler(Oracle& oracle, std::optional<SampleBy> by, std::mt19937_64& random,
          Agent* agent = nullptr, Agent* opponent = nullptr, Range pieces = {});

  SampleBy by() const { return by_; }
  // From 1 to `most` positions.
  std::vector<Sampled> next(std::uint64_t most);
  // For one of those, if it came without.
  void add_history(Turn& turn);

 private:
  bool has_choice(const State& state) const { return rules_.status(state) == Status::playing; }
  void list_positions(int most_pieces);
  Turn draw();
  State any_position();
  std::optional<State> try_stored_position();
  std::optional<State> try_stored_class();
  Turn position_of_any_stage();
  [[noreturn]] void refuse_pieces() const;
  std::vector<Sampled> own_games(std::uint64_t most);

  Oracle& oracle_;
  const Game& rules_;
  // Only of a game with cells.
  const GameInfo* table_;
  std::optional<Reachability> reachability_;
  // In the place of a table, for a small game.
  std::vector<State> listed_;
  MemoryClaim listed_claim_;
  SampleBy by_;
  std::mt19937_64& random_;
  Agent* agent_;
  Agent* opponent_;
  // Those that random play is not known to miss.
  std::vector<int> stages_;
  Range pieces_;
  std::uint64_t groups_ = 0;
  Pacer pacer_;
};

// Moves that lead to a position: the file's, or those found by taking moves back.
// It has no history if there is none, or if a search of about a second finds none in the time
// allowed.
Turn with_route(Oracle& oracle, const State& state);

}  // namespace plybase

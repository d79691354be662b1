// Kalah by null-window search. What is in the stores changes no choice, so a position is its houses
// alone, and its value the mover's share of their seeds. That is never below 0 or above all of
// them, which gives the futility bounds. See Irving, Donkers and Uiterwijk, "Solving Kalah" (2000).
#include <algorithm>
#include <cmath>

#include "base/request_clock.h"
#include "search/scores/growing_table.h"
#include "search/scores/score_solver.h"

namespace plybase {
namespace {

constexpr Bits each_byte = 0x0101010101010101U;

constexpr int seeds_at(Bits houses, int house) {
  return static_cast<int>(houses >> 8 * house & 255);
}
constexpr int seeds_of(Bits houses) {
  return static_cast<int>(houses * each_byte >> 56);
}

// Bounds on the mover's share lie in the byte that no house has.
struct ShareBounds {
  static constexpr Bits houses = low_bits(56);

  Position words;

  Position key() const { return {words.mover & houses, words.opponent & houses}; }
  int worth() const { return seeds_of((words.mover + words.opponent) & houses); }
  int least() const { return static_cast<int>(words.mover >> 56); }
  int most() const { return static_cast<int>(words.opponent >> 56); }
};

template <int houses>
class KalahSolver final : public ScoreSolver {
 public:
  explicit KalahSolver(const GraphRules& rules)
      : rules_(rules), captures_nothing_too_(!rules.traits().options.empty()) {
    for (int house = 0; house < houses; ++house) {
      for (int seeds = 1; seeds <= rules.max_score(); ++seeds)
        sowings_[house][seeds] = sowing_of(house, seeds);
    }
    for (int pit = 0; pit < 2 * houses; ++pit) {
      for (int seeds = 0; seeds <= most_endgame_seeds + 1; ++seeds)
        ranks_[pit][seeds] = static_cast<std::size_t>(std::llround(choices(seeds + pit, pit + 1)));
    }
  }

  // MTD(f), from an even share.
  int score(const State& state) override {
    const int seeds = seeds_in_play(state);
    int least = 0;
    for (int most = seeds, guess = seeds / 2; least < most;) {
      const int wanted = std::max(guess, least + 1);
      guess = bound_on_share(state, wanted);
      (guess >= wanted ? least : most) = guess;
    }
    return rules_.estimate(state, {}) + 2 * least - seeds;
  }

  bool reaches(const State& state, int score) override {
    const int wanted = (score - rules_.estimate(state, {}) + seeds_in_play(state) + 1) / 2;
    return wanted <= 0 || bound_on_share(state, wanted) >= wanted;
  }

  bool is_vast(const State& state) const override { return rules_.classes_from(state) > 2e12; }

 private:
  static constexpr Bits all_houses = low_bits(8 * houses);
  static constexpr int most_endgame_seeds = 40;

  // What a move adds to each word, and where its last seed falls, counted from the mover's first
  // house.
  struct Sowing {
    Bits own;
    Bits others;
    int stored;
    int last;
  };

  struct Reply {
    Position position;
    int stored;
    // In the houses.
    int seeds;
    bool moves_again;
    int merit;

    // From the share of the side to move there.
    int share(int theirs) const { return stored + (moves_again ? theirs : seeds - theirs); }
  };

  static Sowing sowing_of(int house, int seeds) {
    Sowing sowing{0 - (static_cast<Bits>(seeds) << 8 * house), 0, 0, house};
    while (seeds-- > 0) {
      sowing.last = (sowing.last + 1) % (2 * houses + 1);
      if (sowing.last < houses) sowing.own += bit(8 * sowing.last);
      if (sowing.last == houses) ++sowing.stored;
      if (sowing.last > houses) sowing.others += bit(8 * (sowing.last - houses - 1));
    }
    return sowing;
  }

  static int seeds_in_play(const State& state) {
    return seeds_of((state.position.mover + state.position.opponent) & all_houses);
  }
  static bool is_over(Position position) { return position.mover == 0 || position.opponent == 0; }

  Reply play(Position position, int seeds, int house) const {
    const auto [more_own, more_others, stored, last] =
        sowings_[house][seeds_at(position.mover, house)];
    const Bits own = position.mover + more_own;
    const Bits others = position.opponent + more_others;
    if (last == houses) return {{own, others}, stored, seeds - stored, true};
    if (last < houses && seeds_at(own, last) == 1) {
      const int captured = seeds_at(others, houses - 1 - last);
      if (captured != 0 || captures_nothing_too_)
        return {{others & ~(Bits{255} << 8 * (houses - 1 - last)), own - bit(8 * last)},
                stored + captured + 1,
                seeds - stored - captured - 1,
                false};
    }
    return {{others, own}, stored, seeds - stored, false};
  }

  // Another move comes first, and then what stores most and leaves the opponent least to do.
  static int merit_of(const Reply& reply, int house) {
    int merit = 8 * reply.stored + 2 * house;
    if (reply.moves_again) return merit + 1000;
    for (int theirs = 0; theirs < houses; ++theirs) {
      const int seeds = seeds_at(reply.position.mover, theirs);
      merit -= (seeds != 0 ? 5 : 0) + (seeds == houses - theirs ? 4 : 0);
    }
    return merit;
  }

  int bound_on_share(const State& state, int wanted) {
    const MemoryClaim::InUse table_in_use(table_.claim());
    const MemoryClaim::InUse endgames_in_use(endgames_claim_);
    const Position position{state.position.mover & all_houses,
                            state.position.opponent & all_houses};
    return is_over(position) ? seeds_of(position.mover)
                             : search(position, seeds_in_play(state), wanted);
  }

  // A bound on the mover's share: a lower one if that is `wanted` or more, and else an upper one.
  int search(Position position, int seeds, int wanted) {
    if (++nodes_ % 4096 == 0) pause();
    std::array<Reply, houses> replies;
    int count = 0;
    int best = 0;
    for (int house = houses - 1; house >= 0; --house) {
      if (seeds_at(position.mover, house) == 0) continue;
      Reply& reply = replies[count] = play(position, seeds, house);
      if (reply.stored >= wanted) return reply.stored;
      if (is_over(reply.position)) {
        best = std::max(best, reply.share(seeds_of(reply.position.mover)));
        continue;
      }
      reply.seeds <= endgame_seeds_ ? prefetch_far(&endgames_[index_of(reply.position)])
                                    : table_.prefetch(reply.position);
      reply.merit = merit_of(reply, house);
      ++count;
    }
    // What is known of all replies may spare searching any.
    int open = 0;
    for (int i = 0; i < count && best < wanted; ++i) {
      const auto [least, most] = known_share(replies[i]);
      if (least < wanted && most >= wanted) {
        replies[open++] = replies[i];
      } else {
        best = std::max(best, least >= wanted ? least : most);
      }
    }
    for (Reply* next = replies.data(); next != replies.data() + open && best < wanted; ++next) {
      std::swap(*next, *std::ranges::max_element(next, replies.data() + open, {}, &Reply::merit));
      best = std::max(best, next->share(search(
                                next->position, next->seeds,
                                next->moves_again ? wanted - next->stored : seeds - wanted + 1)));
    }
    const ShareBounds* known = table_.find(position);
    const Bits least = best >= wanted ? best : known != nullptr ? known->least() : 0;
    const Bits most = best < wanted ? best : known != nullptr ? known->most() : seeds;
    table_.store({{position.mover | least << 56, position.opponent | most << 56}});
    return best;
  }

  std::pair<int, int> known_share(const Reply& reply) {
    int least = 0;
    int most = reply.seeds;
    if (reply.seeds <= endgame_seeds_) {
      least = most = endgame_share(reply.position, reply.seeds);
    } else if (const ShareBounds* known = table_.find(reply.position)) {
      least = known->least();
      most = known->most();
    }
    return {reply.share(reply.moves_again ? least : most),
            reply.share(reply.moves_again ? most : least)};
  }

  // By the combinatorial number system, in which fewer seeds come first.
  std::size_t index_of(Position position) const {
    const Bits own_sums = position.mover * each_byte;
    const Bits all_sums = (position.opponent + (own_sums >> 56)) * each_byte;
    std::size_t index = 0;
    for (int house = 0; house < houses; ++house)
      index += ranks_[house][seeds_at(own_sums, house)] +
               ranks_[houses + house][seeds_at(all_sums, house)];
    return index;
  }

  // The table has it plus 1, once it has been asked for.
  int endgame_share(Position position, int seeds) {
    if (is_over(position)) return seeds_of(position.mover);
    std::uint8_t& entry = endgames_[index_of(position)];
    if (entry != 0) return entry - 1;
    int best = 0;
    for (int house = 0; house < houses; ++house) {
      if (seeds_at(position.mover, house) == 0) continue;
      const Reply reply = play(position, seeds, house);
      best = std::max(best, reply.share(endgame_share(reply.position, reply.seeds)));
    }
    entry = best + 1;
    return best;
  }

  // The table of endgames takes one seed more whenever the search has done enough to pay for that.
  void pause() {
    check_clock();
    if (endgame_seeds_ == most_endgame_seeds) return;
    const std::size_t entries = ranks_.back()[endgame_seeds_ + 2];
    if (nodes_ < entries / 2 || !endgames_claim_.try_resize(entries + endgames_.size())) return;
    endgames_.reserve(entries);
    endgames_.resize(entries);
    endgames_claim_.resize(entries);
    ++endgame_seeds_;
  }

  const GraphRules& rules_;
  bool captures_nothing_too_;
  std::array<std::array<Sowing, 256>, houses> sowings_{};
  std::array<std::array<std::size_t, most_endgame_seeds + 2>, std::size_t{2} * houses> ranks_{};
  GrowingTable<ShareBounds, 4> table_;
  std::uint64_t nodes_ = 0;
  int endgame_seeds_ = 0;
  LargeVector<std::uint8_t> endgames_;
  MemoryClaim endgames_claim_{MemoryUse::table, [this] {
                                endgames_ = LargeVector<std::uint8_t>();
                                nodes_ = endgame_seeds_ = 0;
                              }};
};

template <int houses>
std::unique_ptr<ScoreSolver> solver_of_size(const GraphRules& rules) {
  if constexpr (houses > 1) {
    if (rules.width() < 2 * houses + 2) return solver_of_size<houses - 1>(rules);
  }
  return std::make_unique<KalahSolver<houses>>(rules);
}

}  // namespace

std::unique_ptr<ScoreSolver> make_kalah_solver(const GraphRules& rules) {
  return solver_of_size<7>(rules);
}

}  // namespace plybase

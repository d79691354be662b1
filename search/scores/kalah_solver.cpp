// Kalah by null-window search. What is in the stores changes no choice, so a position is its houses
// alone, and its value the mover's share of their seeds. That is never below 0 or above all of
// them, which gives the futility bounds. See Irving, Donkers and Uiterwijk, "Solving Kalah" (2000).
#include <algorithm>
#include <thread>

#include "base/request_clock.h"
#include "base/threads.h"
#include "search/exact/prover.h"
#include "search/scores/kalah_tables.h"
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

template <int houses>
class KalahSolver final : public ScoreSolver {
 public:
  explicit KalahSolver(const GraphRules& rules)
      : rules_(rules), captures_nothing_too_(!rules.traits().options.empty()) {
    for (int house = 0; house < houses; ++house) {
      for (int seeds = 1; seeds <= rules.max_score(); ++seeds)
        sowings_[house][seeds] = sowing_of(house, seeds);
    }
    // Pascal's triangle, cut off where an index is no key any more.
    for (int pit = 0; pit < 2 * houses; ++pit) {
      for (std::size_t seeds = 1; seeds < ranks_[pit].size(); ++seeds)
        ranks_[pit][seeds] =
            std::min(ranks_[pit][seeds - 1] + (pit == 0 ? 1 : ranks_[pit - 1][seeds]),
                     KalahTables::most_keys);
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
  static constexpr std::uint64_t nodes_per_pause = 1024;
  // The merit of a move that another thread is in.
  static constexpr int postponed = INT32_MIN;

  struct Outgrown : std::exception {};

  struct Thread {
    // It throws to stop the search.
    std::function<void()> pause;
    std::uint64_t nodes = 0;
    // For the endgames, which must not count as work that pays for more of them.
    Pacer pacer;
  };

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
    std::uint64_t index;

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

  // All threads search the same question, and share the work through the tables. They stop now and
  // then so that those can grow, and soon find their way back.
  int bound_on_share(const State& state, int wanted) {
    constexpr std::uint64_t nodes_before_helpers = 100'000;
    const MemoryClaim::InUse in_use(tables_.claim());
    const Position position{state.position.mover & all_houses,
                            state.position.opponent & all_houses};
    if (is_over(position)) return seeds_of(position.mover);
    const Reply root{position, 0, seeds_in_play(state), true, 0, index_of(position)};
    // Other work may have taken their memory.
    if (!tables_.has_grown()) nodes_at_growth_ = nodes_ = 0;
    while (true) {
      try {
        MemoryClaim stacks;
        bool wants_helpers = threads() > 1;
        std::vector<std::jthread> helpers;
        Thread own{[&] {
                     check_clock();
                     if ((nodes_ += nodes_per_pause * (helpers.size() + 1)) > nodes_at_growth_)
                       throw Outgrown();
                     if (nodes_ > nodes_before_helpers && std::exchange(wants_helpers, false))
                       helpers = start_helpers(
                           root, wanted,
                           startable_threads(stacks.resize_for_threads(threads())) - 1);
                   },
                   std::exchange(spare_nodes_, 0)};
        const int bound = search(own, root, wanted);
        spare_nodes_ = own.nodes % nodes_per_pause;
        return bound;
      } catch (const Outgrown&) {
        tables_.grow(nodes_, ranks_.back());
        nodes_at_growth_ = 2 * nodes_;
      }
    }
  }

  std::vector<std::jthread> start_helpers(const Reply& root, int wanted, int count) {
    std::vector<std::jthread> helpers(count);
    for (std::jthread& helper : helpers) {
      helper = std::jthread([this, &root, wanted](const std::stop_token& stop) {
        try {
          const RequestClock::Watch watch(stopping_on(stop));
          Thread thread{check_clock};
          search(thread, root, wanted);
        } catch (const Stopped&) {
          // The question is answered, or the tables are to grow.
        }
      });
    }
    return helpers;
  }

  // A bound on the mover's share: a lower one if that is `wanted` or more, and else an upper one.
  int search(Thread& thread, const Reply& at, int wanted) {
    if (++thread.nodes % nodes_per_pause == 0) thread.pause();
    std::array<Reply, houses> replies;
    int count = 0;
    int best = 0;
    for (int house = houses - 1; house >= 0; --house) {
      if (seeds_at(at.position.mover, house) == 0) continue;
      Reply& reply = replies[count] = play(at.position, at.seeds, house);
      if (reply.stored >= wanted) return reply.stored;
      if (is_over(reply.position)) {
        best = std::max(best, reply.share(seeds_of(reply.position.mover)));
        continue;
      }
      tables_.prefetch(reply.index = index_of(reply.position));
      reply.merit = merit_of(reply, house);
      ++count;
    }
    // What is known of all replies may spare searching any.
    Reply* end = replies.data();
    for (int i = 0; i < count && best < wanted; ++i) {
      if (is_open(thread, replies[i], wanted, best)) *end++ = replies[i];
    }
    // The work below so few seeds is not worth sharing.
    constexpr int least_seeds_shared = 22;
    const bool shares = threads() > 1 && at.seeds >= least_seeds_shared;
    for (Reply* next = replies.data(); next != end && best < wanted;) {
      std::swap(*next, *std::ranges::max_element(next, end, {}, &Reply::merit));
      const KalahTables::Key key = KalahTables::key_of(next->index);
      if (shares && next != replies.data() && next->merit > postponed && busy_.has(key)) {
        next->merit = postponed;
        continue;
      }
      if (!shares || is_open(thread, *next, wanted, best)) {
        const BusyMarks::Mark mark(shares ? &busy_ : nullptr, key);
        const int theirs = next->moves_again ? wanted - next->stored : at.seeds - wanted + 1;
        best = std::max(best, next->share(search(thread, *next, theirs)));
      }
      ++next;
    }
    const auto [least, most] = tables_.bounds(at.index, at.seeds);
    tables_.keep(at.index, at.seeds,
                 best >= wanted ? std::pair(std::max(best, least), most)
                                : std::pair(least, std::min(best, most)));
    return best;
  }

  // If the tables settle it, `best` takes its bound.
  bool is_open(Thread& thread, const Reply& reply, int wanted, int& best) {
    auto [least, most] = tables_.is_endgame(reply.index)
                             ? std::pair(endgame_share(thread, reply), -1)
                             : tables_.bounds(reply.index, reply.seeds);
    most = std::max(least, most);
    if (!reply.moves_again) std::swap(least, most);
    if (reply.share(least) < wanted && reply.share(most) >= wanted) return true;
    best = std::max(best, reply.share(reply.share(least) >= wanted ? least : most));
    return false;
  }

  // By the combinatorial number system, in which fewer seeds come first.
  std::uint64_t index_of(Position position) const {
    const Bits own_sums = position.mover * each_byte;
    const Bits all_sums = (position.opponent + (own_sums >> 56)) * each_byte;
    std::uint64_t index = 0;
    for (int house = 0; house < houses; ++house)
      index += ranks_[house][seeds_at(own_sums, house)] +
               ranks_[houses + house][seeds_at(all_sums, house)];
    return index;
  }

  int endgame_share(Thread& thread, const Reply& at) {
    const std::atomic_ref entry = tables_.endgame(at.index);
    if (const int known = entry.load(std::memory_order_relaxed); known != 0) return known - 1;
    thread.pacer.add();
    std::array<Reply, houses> replies;
    int count = 0;
    for (int house = 0; house < houses; ++house) {
      if (seeds_at(at.position.mover, house) == 0) continue;
      Reply& reply = replies[count++] = play(at.position, at.seeds, house);
      tables_.prefetch(reply.index = index_of(reply.position));
    }
    int best = 0;
    for (const Reply& reply : std::span(replies).first(count))
      best = std::max(best, reply.share(is_over(reply.position) ? seeds_of(reply.position.mover)
                                                                : endgame_share(thread, reply)));
    entry.store(best + 1, std::memory_order_relaxed);
    return best;
  }

  const GraphRules& rules_;
  bool captures_nothing_too_;
  std::array<std::array<Sowing, 256>, houses> sowings_{};
  std::array<std::array<std::uint64_t, 256>, std::size_t{2} * houses> ranks_{};
  KalahTables tables_;
  BusyMarks busy_;
  // Of all threads, roughly, and those that no pause has counted yet.
  std::uint64_t nodes_ = 0;
  std::uint64_t spare_nodes_ = 0;
  std::uint64_t nodes_at_growth_ = 0;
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

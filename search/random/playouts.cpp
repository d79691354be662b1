#include "search/random/playouts.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "base/memory_budget.h"
#include "base/threads.h"
#include "base/units.h"
#include "search/random/plain_playouts.h"
#include "search/random/playout_kernels.h"

namespace plybase {
namespace {

// A batch has a seed of its own, so it is the same on whichever thread.
constexpr int playouts_per_batch = 4096;

// The score, if the rest of the game is forced.
std::optional<int> forced_score(const Game& game, const State& from) {
  Repetitions repetitions(game);
  for (State state = from; !repetitions.add(state);) {
    const MoveList moves = game.moves(state);
    if (moves.empty()) return game.final_score_for(from.to_move, state);
    if (moves.size() > 1) return std::nullopt;
    state = game.play(state, moves[0]);
  }
  return 0;
}

RandomEstimate estimate_of(const Game& game, const PlayoutTally& tally, int playouts) {
  const auto share = [&](std::int64_t sum) { return static_cast<double>(sum) / playouts; };
  const RandomPlay mean{share(tally.wins), share(playouts - tally.wins - tally.losses),
                        share(tally.losses), share(tally.scores)};
  const double variance = tally.squared_scores / playouts - mean.score * mean.score;
  if (variance > 0) return {playouts, mean, std::sqrt(variance / (playouts - 1))};
  // All games ended alike. By the rule of three, another end may yet have a chance of 3 in N.
  return {playouts, mean, game.max_score() * std::min(3.0 / playouts, 1.0)};
}

// By the median of the first few batches, which a pause of the machine does not move.
void refuse_if_far_too_many(std::vector<double> batch_seconds, double batches_per_thread) {
  std::ranges::sort(batch_seconds);
  const double forecast = batch_seconds[batch_seconds.size() / 2] * batches_per_thread;
  const double allowed = RequestClock::current().allowed_seconds();
  if (forecast <= 2 * allowed) return;
  throw OutOfTime(Remedy{"give fewer with `playouts N`, or more `time SECONDS`"},
                  "the playouts would take about {}, and {:g} s are allowed", duration(forecast),
                  allowed);
}

std::vector<PlayoutTally> tally_playouts(const Game& game, const std::vector<State>& roots,
                                         Playouts playouts, int threads) {
  const Rules* rules = game.cell_rules();
  const PlayoutKernel kernel = rules != nullptr ? make_playout_kernel(*rules) : nullptr;
  // A user's graph reads its moves from a file, which is for one thread.
  if (!game.has_rules()) threads = 1;
  const std::uint64_t batches_each = (playouts.count + playouts_per_batch - 1) / playouts_per_batch;
  const std::uint64_t batches = batches_each * roots.size();
  std::vector<PlayoutTally> tallies(roots.size());
  std::mutex lock;
  std::atomic<std::uint64_t> next = 0;
  const auto play_batch = [&] {
    const std::uint64_t batch = next++;
    if (batch >= batches) return false;
    const std::size_t root = batch % roots.size();
    const Bits number = batch / roots.size();
    std::mt19937_64 random(seed_of(
        Position{seed_of(roots[root].position), number << 32 | static_cast<Bits>(playouts.seed)}));
    const int left = playouts.count - static_cast<int>(number) * playouts_per_batch;
    const int games = std::min(left, playouts_per_batch);
    const PlayoutTally tally = kernel ? kernel(roots[root].position, games, random)
                                      : PlainPlayouts(game).play(roots[root], games, random);
    const std::scoped_lock held(lock);
    tallies[root].add(tally);
    return true;
  };
  {
    // Starting a thread takes about as long as a batch.
    const std::uint64_t worth_starting = roots.size() * playouts.count / (4 * playouts_per_batch);
    MemoryClaim claim;
    threads = startable_threads(claim.resize_for_threads(
        static_cast<int>(std::clamp<std::uint64_t>(worth_starting, 1, threads))));
    std::vector<std::jthread> helpers(threads - 1);
    for (std::jthread& helper : helpers) {
      helper = std::jthread([&](const std::stop_token& stop) {
        const RequestClock::Watch watch(stopping_on(stop));
        try {
          while (play_batch()) check_clock();
        } catch (const Stopped&) {
          // The caller has given up.
        }
      });
    }
    constexpr std::size_t batches_timed = 9;
    std::vector<double> seconds;
    for (auto start = std::chrono::steady_clock::now(); play_batch(); check_clock()) {
      if (seconds.size() == batches_timed) continue;
      seconds.push_back(seconds_since(std::exchange(start, std::chrono::steady_clock::now())));
      // The first batches of a stored game are slow, since they read it.
      if (seconds.size() == batches_timed && game.has_rules())
        refuse_if_far_too_many(seconds, static_cast<double>(batches) / threads);
    }
    // A request to stop would cut their last batches short.
    for (std::jthread& helper : helpers) helper.join();
  }
  return tallies;
}

}  // namespace

std::vector<RandomEstimate> run_playouts(const Game& game, std::span<const State> states,
                                         Playouts playouts, std::optional<int> threads) {
  std::vector<State> roots;
  std::unordered_map<Position, std::size_t, PositionHash> root_of_class;
  for (const State& state : states) {
    const Position canonical = game.class_of(state);
    if (!forced_score(game, state) && root_of_class.emplace(canonical, roots.size()).second)
      roots.push_back(game.representative(state));
  }
  const std::vector<PlayoutTally> tallies =
      tally_playouts(game, roots, playouts, threads.value_or(available_cores()));

  std::vector<RandomEstimate> estimates;
  for (const State& state : states) {
    const std::optional<int> score = forced_score(game, state);
    estimates.push_back(
        score ? RandomEstimate{playouts.count, Values::finished(*score).random.value(), 0}
              : estimate_of(game, tallies[root_of_class.at(game.class_of(state))], playouts.count));
  }
  return estimates;
}

}  // namespace plybase

#include "schema/find_many.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <utility>

#include "base/request_clock.h"
#include "base/threads.h"

namespace plybase {
namespace {

// Fewer than so many mostly find their blocks in the cache.
constexpr std::size_t many_positions = 20'000;
constexpr std::size_t positions_per_task = 2048;
constexpr std::size_t positions_per_thread = 4 * positions_per_task;

class ManyFinder {
 public:
  ManyFinder(const GameInfo& game, std::span<const Position> positions, Detail detail)
      : game_(game), detail_(detail), found_(positions.size()) {
    for (std::size_t index = 0; index < positions.size(); ++index) {
      const int pieces = positions[index].pieces();
      if (game.is_past_horizon(pieces)) continue;
      std::vector<Wanted>& wanted = layers_[pieces].wanted;
      if (wanted.size() % positions_per_task == 0) tasks_.emplace_back(pieces, wanted.size());
      wanted.emplace_back(positions[index], index);
    }
    std::ranges::sort(tasks_);
  }

  // The late layers come first, since they have the most blocks. A failure stops all threads.
  void work(ClassStore& store) try {
    for (int pieces = 0; (pieces = --layers_left_) >= 0;) sorted(pieces);
    for (std::size_t done = 0; (done = tasks_taken_++) < tasks_.size();) {
      const auto [pieces, first] = tasks_[tasks_.size() - 1 - done];
      const std::span rest = sorted(pieces).subspan(first);
      find(store, rest.first(std::min(rest.size(), positions_per_task)));
    }
  } catch (...) {
    tasks_taken_ = tasks_.size();
    throw;
  }

  std::vector<std::optional<Values>> take() { return std::move(found_); }

 private:
  // A position and its place among those asked for.
  using Wanted = std::pair<Position, std::size_t>;
  struct Layer {
    std::vector<Wanted> wanted;
    std::mutex sorting;
    bool is_sorted = false;
  };

  // Their classes, in the order of the file.
  std::span<const Wanted> sorted(int pieces) {
    Layer& layer = layers_[pieces];
    const std::scoped_lock held(layer.sorting);
    if (std::exchange(layer.is_sorted, true)) return layer.wanted;
    for (Wanted& one : layer.wanted) one.first = game_.rules->class_of(one.first);
    std::ranges::sort(layer.wanted, {}, [](const Wanted& one) {
      return std::pair(one.first.occupied(), one.first.mover);
    });
    return layer.wanted;
  }

  void find(ClassStore& store, std::span<const Wanted> classes) {
    for (std::size_t at = 0; at < classes.size(); ++at) {
      if (at % 64 == 0) {
        check_clock();
        // No block is needed again, and memory that was just freed is still in the processor's
        // cache.
        if (found_.size() >= many_positions) store.forget();
      }
      const auto& [canonical, index] = classes[at];
      found_[index] = at > 0 && classes[at - 1].first == canonical ? found_[classes[at - 1].second]
                                                                   : store.find(canonical, detail_);
    }
  }

  const GameInfo& game_;
  Detail detail_;
  std::array<Layer, max_cells + 1> layers_;
  std::atomic<int> layers_left_ = max_cells + 1;
  // A layer, and a place in it.
  std::vector<std::pair<int, std::size_t>> tasks_;
  std::atomic<std::size_t> tasks_taken_ = 0;
  std::vector<std::optional<Values>> found_;
};

}  // namespace

std::vector<std::optional<Values>> find_many(ClassStore& store, std::span<const Position> positions,
                                             Detail detail, int threads) {
  ManyFinder finder(store.game(), positions, detail);
  std::vector<std::future<void>> helpers;
  MemoryClaim threads_claim;
  const int count = startable_threads(threads_claim.resize_for_threads(
      std::min(threads, static_cast<int>(positions.size() / positions_per_thread) + 1)));
  for (int started = 1; started < count; ++started) {
    std::optional<Connection> twin = store.connection().twin();
    if (!twin) break;
    helpers.push_back(std::async(std::launch::async, [&, own = std::move(*twin)] {
      finder.work(*open_store(own, store.game()));
    }));
  }
  finder.work(store);
  for (std::future<void>& helper : helpers) helper.get();
  return finder.take();
}

}  // namespace plybase

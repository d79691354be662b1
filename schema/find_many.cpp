#include "schema/find_many.h"

#include <algorithm>
#include <atomic>
#include <future>

#include "base/request_clock.h"
#include "base/threads.h"

namespace plybase {
namespace {

// Fewer than so many mostly find their blocks in the cache, and are not worth a thread.
constexpr std::size_t many_positions = 20'000;

class ManyFinder {
 public:
  ManyFinder(const GameInfo& game, std::span<const Position> positions, Detail detail)
      : game_(game), positions_(positions), detail_(detail), found_(positions.size()) {
    for (std::size_t index = 0; index < positions.size(); ++index) {
      if (const int pieces = positions[index].pieces(); !game.is_past_horizon(pieces))
        layers_[pieces].push_back(index);
    }
  }

  // The late layers come first, since they have the most blocks. A failure stops all threads.
  void work(ClassStore& store) try {
    for (int pieces = 0; (pieces = --layers_left_) >= 0;) find_layer(store, layers_[pieces]);
  } catch (...) {
    layers_left_ = 0;
    throw;
  }

  int most_threads() const {
    const auto large = std::ranges::count_if(layers_, [&](const std::vector<std::size_t>& layer) {
      return layer.size() > positions_.size() / max_cells;
    });
    return std::max(
        std::min(static_cast<int>(positions_.size() / many_positions) + 1, static_cast<int>(large)),
        1);
  }

  std::vector<std::optional<Values>> take() { return std::move(found_); }

 private:
  void find_layer(ClassStore& store, const std::vector<std::size_t>& indices) {
    std::vector<std::pair<Position, std::size_t>> classes;
    classes.reserve(indices.size());
    for (const std::size_t index : indices)
      classes.emplace_back(game_.rules->class_of(positions_[index]), index);
    std::ranges::sort(classes, {}, [](const auto& one) {
      return std::pair(one.first.occupied(), one.first.mover);
    });
    for (std::size_t at = 0; at < classes.size(); ++at) {
      if (at % 64 == 0) {
        check_clock();
        // No block is needed again, and memory that was just freed is still in the processor's
        // cache.
        if (positions_.size() >= many_positions) store.forget();
      }
      const auto& [canonical, index] = classes[at];
      found_[index] = at > 0 && classes[at - 1].first == canonical ? found_[classes[at - 1].second]
                                                                   : store.find(canonical, detail_);
    }
  }

  const GameInfo& game_;
  std::span<const Position> positions_;
  Detail detail_;
  std::array<std::vector<std::size_t>, max_cells + 1> layers_;
  std::atomic<int> layers_left_ = max_cells + 1;
  std::vector<std::optional<Values>> found_;
};

}  // namespace

std::vector<std::optional<Values>> find_many(ClassStore& store, std::span<const Position> positions,
                                             Detail detail, int threads) {
  ManyFinder finder(store.game(), positions, detail);
  std::vector<std::future<void>> helpers;
  const int count = startable_threads(std::min(threads, finder.most_threads()));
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

#include "builder/cpu/cpu_backend.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "base/large_array.h"
#include "builder/cpu/key_finder.h"
#include "builder/cpu/part_solver.h"

namespace plybase {
namespace {

// Calls `visit` with a key that is wide enough for the children of a layer, for its type.
template <class Visit>
auto with_key(int pieces, Visit visit) {
  return pieces < 32 ? visit(Word{}) : visit(Bits{});
}

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(const Rules& rules) : thread_states_(std::cref(rules)) {}

  std::size_t bytes_to_prepare(const ShardInfo& shard, int pieces) const override {
    return with_key(pieces, [&]<class Key>(Key) { return OpenKeys<Key>::bytes_for(shard); });
  }

  void prepare(const Shard& shard, int pieces) override {
    with_key(pieces, [&]<class Key>(Key) { local<KeyFinder<Key>>().list_open(shard); });
  }

  void find(std::span<const Target> targets, const Parents& parents, FoundKeys& found) override {
    CpuThreadState& state = thread_states_.local();
    for (const Target& target : targets) {
      if (target.is_dense) state.bitmap.grow_and_discard(target.bitmap_words());
      const auto add = [&](const Link& link, std::size_t shard) {
        const HeldShard held = parents.hold(shard);
        with_key(parents.pieces(), [&]<class Key>(Key) {
          local<KeyFinder<Key>>().add_children(target, link, *held,
                                               {state.bitmap.data(), &state.keys});
        });
      };
      std::vector<std::pair<const Link*, std::size_t>> shared;
      for (const Link& link : parents.links_into(target, state.links)) {
        for (const std::size_t shard : link.shards) {
          if (target.is_shared)
            shared.emplace_back(&link, shard);
          else
            add(link, shard);
        }
      }
      // While it waits for its helpers, this thread must not begin another task with the same
      // state.
      if (target.is_shared) {
        tbb::this_task_arena::isolate([&] {
          tbb::parallel_for(std::size_t{0}, shared.size(),
                            [&](std::size_t i) { add(*shared[i].first, shared[i].second); });
        });
      }
      target.is_dense ? found.take_bitmap(target, state.bitmap.data())
                      : found.take_keys(target, state.keys);
    }
  }

  void back_up(const Round& round, TallyKind kind, std::span<const HeldShard> parents) override {
    with_key(count(parents[0]->info.first_slice), [&]<class Key>(Key) {
      with_tally(kind, [&]<class Value>(Value) {
        auto& solver = local<PartSolver<Key>>();
        for (const HeldShard& shard : parents) {
          for (const Part& part : shard->parts) {
            if (!round.touches(part.occupied)) continue;
            const PartView view = shard->view(part, sizeof(Value));
            solver.back_up(round, part.occupied, view, 0,
                           std::span(reinterpret_cast<Value*>(view.values), part.classes));
          }
        }
      });
    });
  }

 private:
  // What one thread works with.
  struct CpuThreadState {
    explicit CpuThreadState(const Rules& game) : rules(game) {}

    const Rules& rules;
    // One bit for each key of a target; all zero between targets.
    LargeArray<Word> bitmap;
    std::vector<Bits> keys;
    std::vector<Link> links;
    std::tuple<std::unique_ptr<KeyFinder<Word>>, std::unique_ptr<KeyFinder<Bits>>,
               std::unique_ptr<PartSolver<Word>>, std::unique_ptr<PartSolver<Bits>>>
        tools;
  };

  template <class Tool>
  Tool& local() {
    CpuThreadState& state = thread_states_.local();
    auto& tool = std::get<std::unique_ptr<Tool>>(state.tools);
    if (!tool) tool = std::make_unique<Tool>(state.rules);
    return *tool;
  }

  tbb::enumerable_thread_specific<CpuThreadState> thread_states_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(const Rules& rules) {
  return std::make_unique<CpuBackend>(rules);
}

}  // namespace plybase

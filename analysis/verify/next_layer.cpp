#include "analysis/verify/paged_layer.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <boost/sort/spreadsort/integer_sort.hpp>
#include <map>
#include <mutex>

namespace plybase {
namespace {

// All placements on one cell from one slice land in one slice, so each of those is filled and
// sorted on its own.
struct Source {
  Bits occupied;
  std::uint32_t page;
  std::int32_t cell;
};
struct NextSlice {
  std::vector<Source> sources;
  std::uint64_t moves = 0;
  // A slice that is too large to hold comes in several turns, each from the least mover not yet
  // seen.
  Bits least = 0;
  Bits most = ~Bits{0};
  std::vector<Bits> movers;
  bool is_filled = false;
};

std::map<Bits, NextSlice> list_next_slices(const Rules& rules, const PagedLayer& parents) {
  std::map<Bits, NextSlice> slices;
  std::mutex lock;
  tbb::parallel_for(std::size_t{0}, parents.pages(), [&](std::size_t number) {
    const auto page = parents.load(number);
    for (std::size_t first = 0; first < page->size();) {
      const Bits occupied = page->position(first).occupied();
      const std::span<const Bits> movers = page->movers_in(occupied);
      first += movers.size();
      Bits all_cells = 0;
      for (const Bits mover : movers) {
        Bits cells = 0;
        about_to_place(rules, {mover, occupied ^ mover}, cells);
        all_cells |= cells;
      }
      const std::scoped_lock held(lock);
      for (const int cell : Cells(all_cells)) {
        NextSlice& next = slices[rules.class_of(Position{0, occupied | bit(cell)}).occupied()];
        next.sources.push_back({occupied, static_cast<std::uint32_t>(number), cell});
        next.moves += movers.size();
      }
    }
  });
  return slices;
}

void fill(const Rules& rules, const PagedLayer& parents, std::size_t most_held, NextSlice& next) {
  std::vector<Bits>& found = next.movers;
  const auto keep_least = [&] {
    boost::sort::spreadsort::integer_sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    if (found.size() <= most_held / 2) return;
    found.resize(most_held / 2);
    next.most = found.back();
  };
  next.most = ~Bits{0};
  found.reserve(std::min<std::uint64_t>(next.moves, most_held));
  for (const auto& [occupied, number, cell] : next.sources) {
    const auto page = parents.load(number);
    for (const Bits mover : page->movers_in(occupied)) {
      Bits cells = 0;
      const Position here = about_to_place(rules, {mover, occupied ^ mover}, cells);
      if (!has(cells, cell)) continue;
      const Bits child = rules.class_of(rules.place(here, cell)).mover;
      if (child < next.least || child > next.most) continue;
      found.push_back(child);
      if (found.size() == most_held) keep_least();
    }
  }
  keep_least();
  next.is_filled = true;
}

}  // namespace

void find_next_layer(const Rules& rules, const PagedLayer& parents, std::uint64_t bytes,
                     PagedLayer& children) {
  const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  const std::size_t most_held =
      std::clamp<std::uint64_t>(bytes / sizeof(Bits) / threads, 64, 1 << 27);
  for (std::map<Bits, NextSlice> slices = list_next_slices(rules, parents); !slices.empty();) {
    std::vector<NextSlice*> turn;
    std::uint64_t held = 0;
    for (auto& [occupied, next] : slices) {
      held += std::min<std::uint64_t>(next.moves, most_held);
      if (held > most_held * threads) break;
      if (!next.is_filled) turn.push_back(&next);
    }
    tbb::parallel_for(std::size_t{0}, turn.size(),
                      [&](std::size_t i) { fill(rules, parents, most_held, *turn[i]); });
    while (!slices.empty() && slices.begin()->second.is_filled) {
      auto& [occupied, next] = *slices.begin();
      for (const Bits mover : next.movers) children.append({mover, occupied ^ mover});
      next.movers.clear();
      next.is_filled = false;
      next.least = next.most + 1;
      if (next.least == 0) slices.erase(slices.begin());
    }
  }
  children.finish();
}

}  // namespace plybase

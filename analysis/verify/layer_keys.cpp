#include "analysis/verify/layer_keys.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <boost/sort/spreadsort/integer_sort.hpp>
#include <map>
#include <utility>

namespace plybase {

void LayerKeys::append(Position position) {
  if (slices_.empty() || slices_.back().occupied != position.occupied()) {
    slice_numbers_[position.occupied()] = slices_.size();
    slices_.push_back({position.occupied(), size(), size()});
  }
  ++slices_.back().end;
  movers_.push_back(static_cast<std::uint32_t>(position.mover));
}

Position LayerKeys::position(std::size_t index) const {
  const Bits occupied = std::ranges::upper_bound(slices_, index, {}, &Slice::end)->occupied;
  return {movers_[index], occupied ^ movers_[index]};
}

// All placements on one cell from one slice land in one slice, so each of those is filled and
// sorted on its own.
LayerKeys LayerKeys::children(const Rules& rules) const {
  std::vector<std::uint32_t> placements(size());
  std::vector<std::uint8_t> passes(size());
  std::vector<Bits> cells_of_slice(slices_.size());
  tbb::parallel_for(std::size_t{0}, slices_.size(), [&](std::size_t number) {
    const Slice& slice = slices_[number];
    for (std::size_t index = slice.begin; index < slice.end; ++index) {
      const Position here{movers_[index], slice.occupied ^ movers_[index]};
      Bits cells = rules.placements(here);
      passes[index] = cells == 0 && rules.has_passes() ? 1 : 0;
      if (passes[index] != 0) cells = rules.placements(here.passed());
      placements[index] = static_cast<std::uint32_t>(cells);
      cells_of_slice[number] |= cells;
    }
  });

  struct Target {
    std::vector<std::pair<const Slice*, int>> sources;
    std::vector<std::uint32_t> movers;
  };
  std::map<Bits, Target> by_occupied;
  for (std::size_t number = 0; number < slices_.size(); ++number) {
    for (const int cell : Cells(cells_of_slice[number])) {
      const Bits occupied = rules.class_of({0, slices_[number].occupied | bit(cell)}).occupied();
      by_occupied[occupied].sources.emplace_back(&slices_[number], cell);
    }
  }
  std::vector<Target*> targets;
  targets.reserve(by_occupied.size());
  for (auto& [occupied, target] : by_occupied) targets.push_back(&target);
  tbb::parallel_for(std::size_t{0}, targets.size(), [&](std::size_t number) {
    std::vector<std::uint32_t> found;
    for (const auto& [slice, cell] : targets[number]->sources) {
      for (std::size_t index = slice->begin; index < slice->end; ++index) {
        if (!has(placements[index], cell)) continue;
        const Position here{movers_[index], slice->occupied ^ movers_[index]};
        const Position child = rules.place(passes[index] != 0 ? here.passed() : here, cell);
        found.push_back(static_cast<std::uint32_t>(rules.class_of(child).mover));
      }
    }
    boost::sort::spreadsort::integer_sort(found.begin(), found.end());
    targets[number]->movers.assign(found.begin(), std::unique(found.begin(), found.end()));
  });

  LayerKeys next;
  std::size_t classes = 0;
  for (const Target* target : targets) classes += target->movers.size();
  next.reserve(classes);
  for (auto& [occupied, target] : by_occupied) {
    for (const Bits mover : std::exchange(target.movers, {}))
      next.append({mover, occupied ^ mover});
  }
  return next;
}

}  // namespace plybase

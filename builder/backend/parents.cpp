#include "builder/backend/parents.h"

#include <tbb/parallel_for.h>

#include "base/errors.h"

namespace plybase {

Parents::Parents(const Rules& rules, const Layer& layer, Hold hold)
    : rules_(rules),
      layer_(layer),
      hold_(std::move(hold)),
      candidates_(layer.slices.size()),
      must_capture_(layer.slices.size()) {
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, layer.slices.size(), 256),
                    [&](const auto& range) {
                      SliceRules slice_rules;
                      for (std::size_t number = range.begin(); number < range.end(); ++number) {
                        rules.describe_slice(layer.slices[number].occupied, slice_rules);
                        candidates_[number] = slice_rules.candidates;
                        must_capture_[number] = slice_rules.must_capture ? 1 : 0;
                      }
                    });
}

// Found by taking each piece off the target, so that no list of all links is ever held.
std::span<const Link> Parents::links_into(const Target& target, std::vector<Link>& links) const {
  std::vector<std::pair<std::size_t, int>> placements;
  for (const int cell : Cells(target.slice)) {
    const Bits before = target.slice ^ bit(cell);
    const Bits slice = slice_of(rules_.geometry(), before);
    const auto found = std::ranges::lower_bound(layer_.slices, slice, {}, &SliceCount::occupied);
    if (found == layer_.slices.end() || found->occupied != slice) continue;
    const std::size_t number = found - layer_.slices.begin();
    for (const Symmetry& symmetry : rules_.geometry().symmetries()) {
      if (has(candidates_[number], symmetry.image(cell)) && symmetry.apply(before) == slice)
        placements.emplace_back(number, symmetry.image(cell));
    }
  }
  std::ranges::sort(placements);
  placements.erase(std::unique(placements.begin(), placements.end()), placements.end());

  links.resize(std::max(links.size(), placements.size()));
  auto link = links.begin();
  for (const auto& [number, cell] : placements) {
    link->slice = layer_.slices[number].occupied;
    link->move.prepare(rules_, link->slice, must_capture_[number] != 0, cell);
    ensure(link->move.target == target.slice, "a move leads into another slice");
    link->patterns.assign(1, {});
    if (!target.is_whole_slice()) {
      link->patterns =
          link->move.parents_of(KeyPattern::of_range(target.first_key, target.last_key()));
    }
    link->shards.clear();
    for (const std::size_t shard : layer_.shards_of(link->slice)) {
      const ShardInfo& info = layer_.shards[shard];
      if (any_match_within(link->patterns, info.first_key_in(link->slice),
                           std::min(info.last_key_in(link->slice), link->move.full_key)))
        link->shards.push_back(shard);
    }
    ++link;
  }
  return {links.begin(), link};
}

}  // namespace plybase

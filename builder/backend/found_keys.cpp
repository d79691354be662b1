#include "builder/backend/found_keys.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "schema/key_column.h"

namespace plybase {
namespace {

// The keys of a target that a symmetry of its slice leaves as they are: one key, and the sets of
// its bits that can change only together.
struct FixedKeys {
  Bits least = 0;
  std::vector<Bits> orbits;
};

std::optional<FixedKeys> keys_fixed_by(const Symmetry& symmetry, const Target& target) {
  const Bits given = ~low_bits(target.key_bits);
  FixedKeys fixed;
  for (Bits rest = target.slice; rest != 0;) {
    Bits cells = rest & -rest;
    while ((symmetry.apply(cells) & ~cells) != 0) cells |= symmetry.apply(cells);
    rest ^= cells;
    const Bits orbit = key_in_slice({cells, target.slice ^ cells});
    if ((orbit & given) == 0) {
      fixed.orbits.push_back(orbit);
    } else if ((orbit & target.first_key) == (orbit & given)) {
      fixed.least |= orbit;
    } else if ((orbit & target.first_key) != 0) {
      return std::nullopt;
    }
  }
  return fixed;
}

}  // namespace

void sort_and_merge_keys(std::vector<Bits>& keys) {
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
}

void make_room_for_keys(std::vector<Bits>& keys, std::size_t more) {
  if (keys.size() + more <= keys.capacity()) return;
  sort_and_merge_keys(keys);
  keys.reserve(2 * (keys.size() + more));
}

void FoundKeys::take_bitmap(const Target& target, Word* bitmap) {
  count_symmetric(target, bitmap);
  const std::span all(bitmap, target.bitmap_words());
  if (!target.is_shared) return maker_.add_bitmap(target.slice, target.first_key, all);
  const std::size_t words = std::max<std::size_t>(all.size() / 32, keys_per_group / 32);
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(std::size_t{0}, all.size(), words, [&](std::size_t first) {
      ShardMaker maker = unused_maker_;
      maker.add_bitmap(target.slice, target.first_key + first * 32, all.subspan(first, words));
      maker.finish();
    });
  });
}

void FoundKeys::take_keys(const Target& target, std::vector<Bits>& keys) {
  sort_and_merge_keys(keys);
  const auto keeps_slice = [&](const Symmetry& one) {
    return one.apply(target.slice) == target.slice;
  };
  if (std::ranges::count_if(board_.symmetries(), keeps_slice) > 1) {
    for (const Bits key : keys) {
      missing_orientations_ +=
          board_.symmetries().size() - board_.orientations(position_in_slice(target.slice, key));
    }
  }
  maker_.add_sorted(target.slice, keys);
  keys.clear();
}

// Symmetric keys are few, so they are looked for, and the others are never looked at.
void FoundKeys::count_symmetric(const Target& target, const Word* bitmap) {
  const auto others = std::span(board_.symmetries()).subspan(1);
  for (const Symmetry& symmetry : others) {
    if (symmetry.apply(target.slice) != target.slice) continue;
    const std::optional<FixedKeys> fixed = keys_fixed_by(symmetry, target);
    if (!fixed) continue;
    Bits key = fixed->least;
    // A Gray code: each next key differs in one orbit.
    for (Bits step = 1;; key ^= fixed->orbits[std::countr_zero(step++)]) {
      if (has(bitmap[(key - target.first_key) / 32], key % 32)) {
        const Position position = position_in_slice(target.slice, key);
        const auto first_to_fix = std::ranges::find_if(
            others, [&](const Symmetry& one) { return one.apply(position) == position; });
        if (&*first_to_fix == &symmetry)
          missing_orientations_ += board_.symmetries().size() - board_.orientations(position);
      }
      if (step == bit(static_cast<int>(fixed->orbits.size()))) break;
    }
  }
}

std::uint64_t FoundKeys::finish() {
  maker_.finish();
  return missing_orientations_;
}

}  // namespace plybase

#include "builder/cpu/kernels.h"

// foreach_target.h includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "builder/cpu/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plybase::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<Word, vector_slack / 4>;
using Vector = hn::Vec<Lanes>;

HWY_INLINE Vector all_lanes(Bits word) {
  return hn::Set(Lanes(), static_cast<Word>(word));
}

HWY_INLINE Vector moved(Vector words, const BitShuffle::Group& group) {
  const Vector bits = hn::And(words, all_lanes(group.mask));
  return hn::ShiftRightSame(hn::ShiftLeftSame(bits, group.left), group.right);
}

HWY_INLINE auto applies(const Capture& capture, Vector movers) {
  return hn::Eq(hn::And(movers, all_lanes(capture.flipped | capture.anchor)),
                all_lanes(capture.anchor));
}

// Stores the lanes that a mask picks, side by side, and returns how many there are.
#if HWY_TARGET == HWY_AVX2
// Highway 1.0's CompressStore copies its table to the stack at each call here, which would take
// two fifths of a whole build.
constexpr auto picked_lanes = [] {
  std::array<std::array<std::int32_t, 8>, 256> table{};
  for (Bits mask = 0; mask < table.size(); ++mask) {
    std::size_t next = 0;
    for (const int lane : Cells(mask)) table[mask][next++] = lane;
  }
  return table;
}();

HWY_INLINE std::size_t store_picked(Vector items, hn::Mask<Lanes> mask, Word* out) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(Lanes(), mask, bits.data());
  const auto lanes = hn::SetTableIndices(Lanes(), picked_lanes[bits[0]].data());
  hn::StoreU(hn::TableLookupLanes(items, lanes), Lanes(), out);
  return __builtin_popcount(bits[0]);
}
#else
HWY_INLINE std::size_t store_picked(Vector items, hn::Mask<Lanes> mask, Word* out) {
  return hn::CompressStore(items, mask, Lanes(), out);
}
#endif

// Two vectors at a time share the cost of loading each group.
void least_image(std::span<const BitShuffle> shuffles, const Word* in, std::size_t size,
                 Word* out) {
  const Lanes d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t i = 0; i < size; i += 2 * lanes) {
    const Vector words_a = hn::LoadU(d, in + i);
    const Vector words_b = hn::LoadU(d, in + i + lanes);
    Vector least_a = all_lanes(~Bits{0});
    Vector least_b = least_a;
    for (const BitShuffle& shuffle : shuffles) {
      Vector image_a = hn::Zero(d);
      Vector image_b = hn::Zero(d);
      for (const BitShuffle::Group& group : shuffle.groups()) {
        image_a = hn::Or(image_a, moved(words_a, group));
        image_b = hn::Or(image_b, moved(words_b, group));
      }
      least_a = hn::Min(least_a, image_a);
      least_b = hn::Min(least_b, image_b);
    }
    hn::StoreU(least_a, d, out + i);
    hn::StoreU(least_b, d, out + i + lanes);
  }
}

std::size_t place(const Placement& placement, const Word* movers, const Word* tags,
                  std::size_t size, Word* next_movers, Word* next_tags) {
  const Lanes d;
  const std::span<const Capture> captures = placement.captures;
  const Vector occupied = all_lanes(placement.occupied);
  const Vector always = all_lanes(placement.must_capture ? 0 : 1);
  std::size_t found = 0;
  for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
    const Vector mover = hn::LoadU(d, movers + i);
    Vector flipped = hn::Zero(d);
    for (const Capture& capture : captures) {
      flipped =
          hn::Or(flipped, hn::IfThenElseZero(applies(capture, mover), all_lanes(capture.flipped)));
    }
    const auto legal =
        hn::And(hn::Ne(hn::Or(flipped, always), hn::Zero(d)), hn::FirstN(d, size - i));
    store_picked(hn::LoadU(d, tags + i), legal, next_tags + found);
    found += store_picked(hn::AndNot(hn::Or(mover, flipped), occupied), legal, next_movers + found);
  }
  return found;
}

void mark_lines(std::span<const Bits> lines, const Word* movers, std::size_t size, Word* marks) {
  const Lanes d;
  for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
    const Vector mover = hn::LoadU(d, movers + i);
    Vector mark = hn::Zero(d);
    for (const Bits line : lines) {
      mark = hn::Or(mark, hn::VecFromMask(d, hn::Eq(hn::And(mover, all_lanes(line)), hn::Zero(d))));
    }
    hn::StoreU(mark, d, marks + i);
  }
}

void mark_captures(std::span<const Capture> captures, const Word* movers, std::size_t size,
                   Word* marks) {
  const Lanes d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t i = 0; i < size; i += 2 * lanes) {
    const Vector mover_a = hn::LoadU(d, movers + i);
    const Vector mover_b = hn::LoadU(d, movers + i + lanes);
    Vector mark_a = hn::Zero(d);
    Vector mark_b = hn::Zero(d);
    for (const Capture& capture : captures) {
      mark_a = hn::Or(mark_a, hn::VecFromMask(d, applies(capture, mover_a)));
      mark_b = hn::Or(mark_b, hn::VecFromMask(d, applies(capture, mover_b)));
    }
    hn::StoreU(mark_a, d, marks + i);
    hn::StoreU(mark_b, d, marks + i + lanes);
  }
}

std::size_t select(const Word* items, const Word* marks, bool marked, std::size_t size, Word* out) {
  const Lanes d;
  const Vector wanted = all_lanes(marked ? ~Bits{0} : 0);
  std::size_t found = 0;
  for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
    const auto keep = hn::And(hn::Eq(hn::LoadU(d, marks + i), wanted), hn::FirstN(d, size - i));
    found += store_picked(hn::LoadU(d, items + i), keep, out + found);
  }
  return found;
}

// The loops below are scalar, and here because each target has its own instruction to count bits.

std::size_t index_bitmap(const Word* bitmap, std::size_t groups, std::vector<RankedWord>& out) {
  const Lanes d;
  const std::size_t start = out.size();
  out.resize(start + groups);
  Word leaves = 0;
  for (std::size_t group = 0; group < groups; ++group) {
    Word used = 0;
    for (std::size_t i = 0; i < 32; i += hn::Lanes(d)) {
      std::array<std::uint8_t, 8> mask{};
      hn::StoreMaskBits(d, hn::Ne(hn::LoadU(d, bitmap + group * 32 + i), hn::Zero(d)), mask.data());
      used |= static_cast<Word>(mask[0] | mask[1] << 8) << i;
    }
    out[start + group] = {used, leaves};
    leaves += __builtin_popcount(used);
  }
  out.resize(start + groups + leaves);
  RankedWord* leaf = out.data() + start + groups;
  Word keys = 0;
  for (std::size_t group = 0; group < groups; ++group) {
    for (Word used = out[start + group].bits; used != 0; used &= used - 1) {
      const Word bits = bitmap[group * 32 + __builtin_ctz(used)];
      *leaf++ = {bits, keys};
      keys += __builtin_popcount(bits);
    }
  }
  return keys;
}

HWY_INLINE Word rank_in(RankedWord word, Word place) {
  return word.rank + __builtin_popcount(word.bits & ((Word{1} << (place % 32)) - 1));
}

// In two passes, so that the cache misses on the leaves overlap.
bool rank_keys(const RankedWord* groups, const RankedWord* leaves, Word* keys, std::size_t size) {
  Word all_present = 1;
  for (std::size_t i = 0; i < size; ++i) {
    const RankedWord group = groups[keys[i] / 1024];
    const Word leaf = rank_in(group, keys[i] / 32);
    all_present &= group.bits >> (keys[i] / 32 % 32);
    __builtin_prefetch(leaves + leaf);
    keys[i] = leaf * 32 + keys[i] % 32;
  }
  if (all_present == 0) return false;
  for (std::size_t i = 0; i < size; ++i) {
    const RankedWord leaf = leaves[keys[i] / 32];
    all_present &= leaf.bits >> (keys[i] % 32);
    keys[i] = rank_in(leaf, keys[i]);
  }
  return all_present != 0;
}

void list_keys(const RankedWord* groups, const RankedWord* leaves, std::size_t group, Word first,
               std::size_t size, Word* out) {
  const RankedWord* leaf = leaves + groups[group].rank;
  for (std::size_t found = 0; found < size; ++group) {
    for (Word used = groups[group].bits; used != 0 && found < size; used &= used - 1, ++leaf) {
      const auto base = static_cast<Word>(group * 1024 + __builtin_ctz(used) * std::size_t{32});
      Word bits = leaf->bits;
      for (Word rank = leaf->rank; rank < first && bits != 0; ++rank) bits &= bits - 1;
      // Writing four keys whether they exist or not saves most mispredicted branches.
      Word* next = out + found;
      found += __builtin_popcount(bits);
      do {
        for (int i = 0; i < 4; ++i, bits &= bits - 1) {
          *next++ = base + __builtin_ctz(bits | 1U << 31);
        }
      } while (bits != 0);
    }
  }
}

std::string instruction_set() {
  return hwy::TargetName(HWY_TARGET);
}

}  // namespace plybase::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plybase {

HWY_EXPORT(least_image);
HWY_EXPORT(place);
HWY_EXPORT(mark_lines);
HWY_EXPORT(mark_captures);
HWY_EXPORT(select);
HWY_EXPORT(index_bitmap);
HWY_EXPORT(rank_keys);
HWY_EXPORT(list_keys);
HWY_EXPORT(instruction_set);

void kernels::least_image(std::span<const BitShuffle> shuffles, const Word* in, std::size_t size,
                          Word* out) {
  HWY_DYNAMIC_DISPATCH(least_image)(shuffles, in, size, out);
}

std::size_t kernels::place(const Placement& placement, const Word* movers, const Word* tags,
                           std::size_t size, Word* next_movers, Word* next_tags) {
  return HWY_DYNAMIC_DISPATCH(place)(placement, movers, tags, size, next_movers, next_tags);
}

void kernels::mark_lines(std::span<const Bits> lines, const Word* movers, std::size_t size,
                         Word* marks) {
  HWY_DYNAMIC_DISPATCH(mark_lines)(lines, movers, size, marks);
}

void kernels::mark_captures(std::span<const Capture> captures, const Word* movers, std::size_t size,
                            Word* marks) {
  HWY_DYNAMIC_DISPATCH(mark_captures)(captures, movers, size, marks);
}

std::size_t kernels::select(const Word* items, const Word* marks, bool marked, std::size_t size,
                            Word* out) {
  return HWY_DYNAMIC_DISPATCH(select)(items, marks, marked, size, out);
}

std::size_t kernels::index_bitmap(const Word* bitmap, std::size_t groups,
                                  std::vector<RankedWord>& out) {
  return HWY_DYNAMIC_DISPATCH(index_bitmap)(bitmap, groups, out);
}

bool kernels::rank_keys(const RankedWord* groups, const RankedWord* leaves, Word* keys,
                        std::size_t size) {
  return HWY_DYNAMIC_DISPATCH(rank_keys)(groups, leaves, keys, size);
}

void kernels::list_keys(const RankedWord* groups, const RankedWord* leaves, std::size_t group,
                        Word first, std::size_t size, Word* out) {
  HWY_DYNAMIC_DISPATCH(list_keys)(groups, leaves, group, first, size, out);
}

std::string kernels::instruction_set() {
  return HWY_DYNAMIC_DISPATCH(instruction_set)();
}

}  // namespace plybase
#endif

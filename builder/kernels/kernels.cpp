#include "builder/kernels/kernels.h"

#include <cstring>
#include <utility>

#include "builder/shards/tally.h"

// foreach_target.h includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "builder/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// After highway.h, since they are compiled for each instruction set too.
#include "builder/kernels/index_kernels.h"
#include "builder/kernels/value_kernels.h"

HWY_BEFORE_NAMESPACE();
namespace plybase::HWY_NAMESPACE {

template <class Key>
using Lanes = hn::CappedTag<Key, vector_slack / 4>;
template <class Key>
using Vector = hn::Vec<Lanes<Key>>;

template <class Key>
HWY_INLINE Vector<Key> all_lanes(Bits word) {
  return hn::Set(Lanes<Key>(), static_cast<Key>(word));
}

template <class Key>
HWY_INLINE auto applies(const Capture& capture, Vector<Key> keys) {
  // Joined as vectors, since a broadcast is free only from memory.
  const auto anchor = all_lanes<Key>(capture.anchor);
  return hn::Eq(hn::And(keys, hn::Or(all_lanes<Key>(capture.flipped), anchor)), anchor);
}

// Stores the lanes that a mask picks, side by side, and returns how many there are.
#if HWY_TARGET == HWY_AVX2
// Highway 1.0's CompressStore copies its table to the stack at each call here, which would take
// two fifths of a whole build.
template <class Key>
HWY_INLINE std::size_t store_picked(Vector<Key> items, hn::Mask<Lanes<Key>> mask, Key* out) {
  const Lanes<Key> d;
  const Lanes<Word> words;
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(words, hn::MaskFromVec(hn::BitCast(words, hn::VecFromMask(d, mask))),
                    bits.data());
  const auto lanes = hn::SetTableIndices(words, places_of_bits<Word>[bits[0]].data());
  hn::StoreU(hn::BitCast(d, hn::TableLookupLanes(hn::BitCast(words, items), lanes)), d, out);
  return __builtin_popcount(bits[0]) * sizeof(Word) / sizeof(Key);
}
#else
template <class Key>
HWY_INLINE std::size_t store_picked(Vector<Key> items, hn::Mask<Lanes<Key>> mask, Key* out) {
  return hn::CompressStore(items, mask, Lanes<Key>(), out);
}
#endif

// Here and below, several vectors at a time share the cost of loading each mask.
template <class Key>
void least_image(std::span<const Shift> shifts, const Key* in, std::size_t size, Key* out) {
  const Lanes<Key> d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t i = 0; i < size; i += 2 * lanes) {
    const auto keys_a = hn::LoadU(d, in + i);
    const auto keys_b = hn::LoadU(d, in + i + lanes);
    auto least_a = all_lanes<Key>(~Bits{0});
    auto least_b = least_a;
    for (const Shift* shift = shifts.data(); shift != shifts.data() + shifts.size();) {
      auto image_a = hn::Zero(d);
      auto image_b = hn::Zero(d);
      do {
        const auto mask = all_lanes<Key>(shift->mask);
        const int left = std::max(shift->distance, 0);
        const int right = left - shift->distance;
        image_a = hn::Or(image_a,
                         hn::ShiftRightSame(hn::ShiftLeftSame(hn::And(keys_a, mask), left), right));
        image_b = hn::Or(image_b,
                         hn::ShiftRightSame(hn::ShiftLeftSame(hn::And(keys_b, mask), left), right));
      } while (shift++->ends_image == 0);
      least_a = hn::Min(least_a, image_a);
      least_b = hn::Min(least_b, image_b);
    }
    hn::StoreU(least_a, d, out + i);
    hn::StoreU(least_b, d, out + i + lanes);
  }
}

template <class Key>
std::size_t place(const MoveMasks& move, const Key* keys, const Key* tags, std::size_t size,
                  Key* kept, Key* kept_tags) {
  const Lanes<Key> d;
  const std::size_t lanes = hn::Lanes(d);
  const std::span<const Capture> captures = move.captures;
  const auto full = all_lanes<Key>(move.full_key);
  const auto always = all_lanes<Key>(move.must_capture ? 0 : 1);
  std::size_t found = 0;
  const auto keep = [&](std::size_t at, Vector<Key> mover, Vector<Key> flipped) HWY_ATTR {
    const auto legal =
        hn::And(hn::Ne(hn::Or(flipped, always), hn::Zero(d)), hn::FirstN(d, size - at));
    if (tags != nullptr) store_picked<Key>(hn::LoadU(d, tags + at), legal, kept_tags + found);
    found += store_picked<Key>(hn::AndNot(hn::Or(mover, flipped), full), legal, kept + found);
  };
  for (std::size_t i = 0; i < size; i += 2 * lanes) {
    const auto keys_a = hn::LoadU(d, keys + i);
    const auto keys_b = hn::LoadU(d, keys + i + lanes);
    auto flipped_a = hn::Zero(d);
    auto flipped_b = hn::Zero(d);
    for (const Capture& capture : captures) {
      const auto flipped = all_lanes<Key>(capture.flipped);
      flipped_a = hn::Or(flipped_a, hn::IfThenElseZero(applies<Key>(capture, keys_a), flipped));
      flipped_b = hn::Or(flipped_b, hn::IfThenElseZero(applies<Key>(capture, keys_b), flipped));
    }
    keep(i, keys_a, flipped_a);
    if (i + lanes < size) keep(i + lanes, keys_b, flipped_b);
  }
  return found;
}

template <class Key, class Item, class Test>
HWY_INLINE void mark_if_any(std::span<const Item> items, const Key* keys, std::size_t size,
                            Key* marks, Test test) {
  const Lanes<Key> d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t i = 0; i < size; i += 4 * lanes) {
    const auto keys_a = hn::LoadU(d, keys + i);
    const auto keys_b = hn::LoadU(d, keys + i + lanes);
    const auto keys_c = hn::LoadU(d, keys + i + 2 * lanes);
    const auto keys_d = hn::LoadU(d, keys + i + 3 * lanes);
    auto mark_a = hn::Zero(d);
    auto mark_b = mark_a;
    auto mark_c = mark_a;
    auto mark_d = mark_a;
    for (const Item& item : items) {
      mark_a = hn::Or(mark_a, hn::VecFromMask(d, test(item, keys_a)));
      mark_b = hn::Or(mark_b, hn::VecFromMask(d, test(item, keys_b)));
      mark_c = hn::Or(mark_c, hn::VecFromMask(d, test(item, keys_c)));
      mark_d = hn::Or(mark_d, hn::VecFromMask(d, test(item, keys_d)));
    }
    hn::StoreU(mark_a, d, marks + i);
    hn::StoreU(mark_b, d, marks + i + lanes);
    hn::StoreU(mark_c, d, marks + i + 2 * lanes);
    hn::StoreU(mark_d, d, marks + i + 3 * lanes);
  }
}

template <class Key>
void mark_lines(std::span<const Bits> lines, const Key* keys, std::size_t size, Key* marks) {
  mark_if_any(lines, keys, size, marks, [](Bits line, Vector<Key> some) HWY_ATTR {
    return hn::Eq(hn::And(some, all_lanes<Key>(line)), hn::Zero(Lanes<Key>()));
  });
}

template <class Key>
void mark_captures(std::span<const Capture> captures, const Key* keys, std::size_t size,
                   Key* marks) {
  mark_if_any(captures, keys, size, marks, [](const Capture& capture, Vector<Key> some) HWY_ATTR {
    return applies<Key>(capture, some);
  });
}

template <class Key>
void mark_within(Key first, Key last, const Key* keys, std::size_t size, Key* marks) {
  const Lanes<Key> d;
  for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
    const auto offset = hn::Sub(hn::LoadU(d, keys + i), all_lanes<Key>(first));
    const auto is_within = hn::Eq(hn::Min(offset, all_lanes<Key>(last - first)), offset);
    hn::StoreU(hn::VecFromMask(d, is_within), d, marks + i);
  }
}

template <class Key>
std::size_t select(const Key* items, const Key* marks, bool marked, std::size_t size, Key* out) {
  const Lanes<Key> d;
  const auto wanted = all_lanes<Key>(marked ? ~Bits{0} : 0);
  std::size_t found = 0;
  for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
    const auto keep = hn::And(hn::Eq(hn::LoadU(d, marks + i), wanted), hn::FirstN(d, size - i));
    found += store_picked<Key>(hn::LoadU(d, items + i), keep, out + found);
  }
  return found;
}

template <class Key>
constexpr KeyKernels<Key> key_kernels = {least_image<Key>,   place<Key>,       mark_lines<Key>,
                                         mark_captures<Key>, mark_within<Key>, select<Key>,
                                         list_keys<Key>,     locate<Key>};

const Kernels* kernels_of_target() {
  static const Kernels all = {key_kernels<Word>,
                              key_kernels<Bits>,
                              take_group,
                              index_words,
                              pack_values<MinimaxTally>,
                              pack_values<SingleTally>,
                              hwy::TargetName(HWY_TARGET)};
  return &all;
}

}  // namespace plybase::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plybase {

HWY_EXPORT(kernels_of_target);

const Kernels& kernels() {
  return *HWY_DYNAMIC_DISPATCH(kernels_of_target)();
}

}  // namespace plybase
#endif

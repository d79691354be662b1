// The forward pass's work on a processor: makes the moves of a link, and collects the keys that
// they lead to. One for each thread.
#pragma once

#include <atomic>

#include "builder/backend/found_keys.h"
#include "builder/kernels/batch_sorter.h"

namespace plybase {

// A parent shard's data: for each part, how many of its positions no line has ended; then the keys
// of those, from the part's first class on.
template <class Key>
struct OpenKeys {
  explicit OpenKeys(const Shard& shard)
      : counts(reinterpret_cast<Key*>(shard.data)), keys(counts + shard.info.parts) {}
  static std::size_t bytes_for(const ShardInfo& shard) {
    return (shard.parts + shard.classes + vector_slack) * sizeof(Key);
  }

  Key* counts;
  Key* keys;
};

// Where the keys of a target gather: in the bitmap if it is dense, or else in the list.
struct KeyBag {
  Word* bitmap = nullptr;
  std::vector<Bits>* list = nullptr;
};

template <class Key>
class KeyFinder {
 public:
  explicit KeyFinder(const Rules& rules) : rules_(rules) {}

  void list_open(const Shard& shard) {
    const OpenKeys<Key> open(shard);
    for (const Part& part : shard.parts) {
      parents_.prepare(rules_, part.occupied);
      Key* out = open.keys + part.first_class;
      for (Word first = 0; first < part.classes; first += batch_size) {
        std::size_t size = std::min<std::size_t>(batch_size, part.classes - first);
        parents_.run().list(shard.view(part), first, size, keys_.data());
        if (parents_.mark_ended_by_line(keys_.data(), size))
          size = parents_.select(keys_.data(), false, size, keys_.data());
        out = std::copy_n(keys_.data(), size, out);
      }
      open.counts[&part - shard.parts.data()] = out - (open.keys + part.first_class);
    }
  }

  void add_children(const Target& target, const Link& link, const Shard& shard, KeyBag bag) {
    if (rules_.has_passes()) children_.prepare(rules_, target.slice);
    const OpenKeys<Key> open(shard);
    for (const Part& part : shard.parts_in(link.slice)) {
      const std::span<const Key> all(open.keys + part.first_class,
                                     open.counts[&part - shard.parts.data()]);
      for (std::size_t first = 0; first < all.size(); first += batch_size) {
        const auto some = all.subspan(first, std::min(batch_size, all.size() - first));
        if (!any_match_within(link.patterns, some.front(), some.back())) continue;
        const std::size_t legal = children_.run().place(link.move, some.data(), nullptr,
                                                        some.size(), keys_.data(), nullptr);
        children_.run().least_image(link.move.shifts, keys_.data(), legal, keys_.data());
        if (!rules_.has_passes()) {
          collect(target, keys_.data(), legal, bag);
        } else if (target.is_whole_slice() && target.is_dense && !target.is_shared) {
          collect(target, passed_.data(),
                  list_after_passes(collect_and_keep_new(target, legal, bag)), bag);
        } else {
          collect(target, passed_.data(), list_after_passes(legal), bag);
          collect(target, keys_.data(), legal, bag);
        }
      }
    }
  }

 private:
  // A pass may lead out of the target's range, so it is made here and not once the range is whole.
  std::size_t list_after_passes(std::size_t size) {
    if (children_.slice().rules.candidates == 0) return 0;
    children_.mark_with_placement(keys_.data(), size);
    size = children_.select(keys_.data(), false, size, passed_.data());
    if (children_.mark_ended_by_line(passed_.data(), size))
      size = children_.select(passed_.data(), false, size, passed_.data());
    children_.pass(passed_.data(), size);
    children_.mark_with_placement(passed_.data(), size);
    size = children_.select(passed_.data(), true, size, passed_.data());
    children_.run().least_image(children_.slice().shifts, passed_.data(), size, passed_.data());
    return size;
  }

  // Most children come more than once, and need to be looked at for a pass only the first time.
  std::size_t collect_and_keep_new(const Target& target, std::size_t size, KeyBag bag) {
    const auto first = static_cast<Key>(target.first_key);
    in_two_halves(size, [&](std::size_t i) {
      Word& word = bag.bitmap[(keys_[i] - first) / 32];
      const Word mask = Word{1} << keys_[i] % 32;
      passed_[i] = std::exchange(word, word | mask) & mask;
    });
    return children_.run().select(keys_.data(), passed_.data(), false, size, keys_.data());
  }

  void collect(const Target& target, Key* keys, std::size_t size, KeyBag bag) {
    if (!target.is_whole_slice()) {
      children_.mark_within(target.first_key, target.last_key(), keys, size);
      size = children_.select(keys, true, size, keys);
    }
    if (!target.is_dense) {
      make_room_for_keys(*bag.list, size);
      bag.list->insert(bag.list->end(), keys, keys + size);
      return;
    }
    const auto first = static_cast<Key>(target.first_key);
    if (target.is_shared) {
      for (const Key key : std::span(keys, size)) {
        const std::atomic_ref word(bag.bitmap[(key - first) / 32]);
        const Word mask = Word{1} << key % 32;
        if ((word.load(std::memory_order_relaxed) & mask) == 0)
          word.fetch_or(mask, std::memory_order_relaxed);
      }
      return;
    }
    in_two_halves(size, [&](std::size_t i) {
      bag.bitmap[(keys[i] - first) / 32] |= Word{1} << keys[i] % 32;
    });
  }

  // Neighbours often share a word of the bitmap, and would wait for each other's stores. Two
  // halves in step keep the processor busy meanwhile.
  template <class Visit>
  static void in_two_halves(std::size_t size, Visit visit) {
    for (std::size_t i = 0; i < size / 2; ++i) {
      visit(i);
      visit(size / 2 + i);
    }
    if (size % 2 != 0) visit(size - 1);
  }

  const Rules& rules_;
  BatchSorter<Key> parents_;
  BatchSorter<Key> children_;
  Batch<Key> keys_{};
  Batch<Key> passed_{};
};

}  // namespace plybase

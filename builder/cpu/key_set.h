// The keys of one slice, as a bitmap in two levels that gives each key's rank: an exact,
// collision-free index at two to four bytes a class.
//
//     key      | group          | leaf in group | bit in leaf |
//                the rest         5 bits          5 bits
//
// There is a RankedWord for every group, whose bits tell which of its leaves exist, and then one
// for every leaf that holds a key.
#pragma once

#include <algorithm>
#include <span>

#include "base/errors.h"
#include "builder/cpu/kernels.h"

namespace plybase {

class KeySet {
 public:
  static std::size_t groups_for(int pieces) { return std::size_t{1} << std::max(pieces - 10, 0); }

  KeySet(std::span<const RankedWord> words, int pieces)
      : groups_(words.first(groups_for(pieces))), leaves_(words.subspan(groups_for(pieces))) {}

  // Throws InternalError for a key that is not in the set.
  void replace_by_ranks(Word* keys, std::size_t size) const {
    ensure(kernels::rank_keys(groups_.data(), leaves_.data(), keys, size),
           "a child is missing from the next layer");
  }

  std::size_t size() const {
    return leaves_.empty() ? 0 : leaves_.back().rank + count(leaves_.back().bits);
  }

  void list(Word first_rank, std::size_t size, Word* out) const {
    ensure(first_rank + size <= this->size(), "a run of classes goes past its slice");
    const auto last_up_to = [](std::span<const RankedWord> words, std::size_t rank) -> std::size_t {
      return std::ranges::upper_bound(words, rank, {}, &RankedWord::rank) - words.begin() - 1;
    };
    const std::size_t group = last_up_to(groups_, last_up_to(leaves_, first_rank));
    kernels::list_keys(groups_.data(), leaves_.data(), group, first_rank, size, out);
  }

  // Zeroes the bitmap that this set was made from.
  void erase_from(Word* bitmap) const {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      if (groups_[group].bits != 0) std::fill_n(bitmap + group * 32, 32, 0);
    }
  }

 private:
  std::span<const RankedWord> groups_;
  std::span<const RankedWord> leaves_;
};

}  // namespace plybase

// Millions of short texts, by their numbers from 0.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "games/move_graph.h"

namespace plybase {

class TextList {
 public:
  std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size() - 1); }
  std::uint64_t bytes() const { return letters_.size(); }
  std::string_view operator[](std::uint32_t number) const {
    return {letters_.data() + ends_[number], letters_.data() + ends_[number + 1]};
  }
  void add(std::string_view text) {
    letters_.insert(letters_.end(), text.begin(), text.end());
    ends_.push_back(letters_.size());
  }

  // The second needs what the first has fetched.
  void prefetch_place(std::uint32_t number) const { __builtin_prefetch(&ends_[number]); }
  void prefetch_text(std::uint32_t number) const {
    __builtin_prefetch(letters_.data() + ends_[number]);
  }

  // By their bytes, none of which is 0.
  void sort(std::vector<std::uint32_t>& numbers) const;

 private:
  LargeVector<char> letters_;
  LargeVector<std::uint64_t> ends_ = {0};
};

// Gives each text the number of its first coming.
class TextIndex {
 public:
  // Many at once, so that their waits for memory overlap.
  void number_all(std::span<const std::string_view> texts, std::vector<std::uint32_t>& numbers);
  const TextList& list() const { return list_; }
  TextList take_list() {
    slots_ = LargeVector<Slot>();
    return std::move(list_);
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = UINT32_MAX;
  };

  void grow();
  // The first from `from` on that is empty or has that hash.
  std::size_t probe(std::uint32_t hash, std::size_t from) const;

  TextList list_;
  LargeVector<Slot> slots_;
  std::vector<std::uint32_t> hashes_;
};

}  // namespace plybase

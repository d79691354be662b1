// Threads that work on one question mark the large subtrees that they are in. Another thread then
// takes that node's other moves first, and usually finds this one's result in the table (Weill's
// ABDADA). The marks only change the order of the work, so they need no care.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace plybase {

class BusyMarks {
 public:
  // Stands until the first of the threads in the subtree leaves it. It takes no slot that is in
  // use, or the many small subtrees would soon wipe out the marks of the large ones.
  class Mark {
   public:
    // `marks` is null if the subtree is not shared.
    Mark(BusyMarks* marks, std::uint64_t hash, const Mark* above = nullptr)
        : marks_(marks), hash_(hash), above_(above) {
      if (marks_ == nullptr) return;
      if (marks_->at(hash_) % 2 == 0) marks_->put(hash_, busy(hash_));
      if (!marks_->has(hash_)) marks_ = nullptr;
    }
    Mark(const Mark&) = delete;
    Mark& operator=(const Mark&) = delete;
    ~Mark() { replace_with(0); }

    // Tells the other threads in the subtree that its result is in the table.
    void finish() const { replace_with(finished(hash_)); }

    // Of this subtree and those around it, the largest that another thread has finished.
    const Mark* largest_finished() const {
      const Mark* found = nullptr;
      for (const Mark* mark = this; mark != nullptr; mark = mark->above_) {
        if (mark->marks_ != nullptr && mark->marks_->at(mark->hash_) == finished(mark->hash_))
          found = mark;
      }
      return found;
    }

   private:
    void replace_with(std::uint64_t word) const {
      if (marks_ != nullptr && marks_->has(hash_)) marks_->put(hash_, word);
    }

    BusyMarks* marks_;
    std::uint64_t hash_;
    const Mark* above_;
  };

  bool has(std::uint64_t hash) const { return at(hash) == busy(hash); }

 private:
  // A slot with an even word is free.
  static std::uint64_t busy(std::uint64_t hash) { return hash | 3; }
  static std::uint64_t finished(std::uint64_t hash) { return busy(hash) - 1; }
  std::uint64_t at(std::uint64_t hash) const {
    return slots_[hash >> 52].load(std::memory_order_relaxed);
  }
  void put(std::uint64_t hash, std::uint64_t word) {
    slots_[hash >> 52].store(word, std::memory_order_relaxed);
  }

  std::array<std::atomic<std::uint64_t>, 1 << 12> slots_{};
};

}  // namespace plybase

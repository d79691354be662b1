// ABDADA (see BusyMarks) for a node whose children are listed in their order.
#pragma once

#include <exception>
#include <utility>

#include "search/exact/prover.h"

namespace plybase {

// Takes a thread out of a subtree that another has finished.
struct Overtaken : std::exception {
  explicit Overtaken(const BusyMarks::Mark* finished) : mark(finished) {}

  const BusyMarks::Mark* mark;
};

// A thread that is overtaken begins the child again, and finds its result in the table.
template <class Search>
PLYBASE_INLINE bool search_marked(Worker& worker, std::uint64_t hash, Search search) {
  const BusyMarks::Mark* above = worker.mark;
  if (const auto* finished = above != nullptr ? above->largest_finished() : nullptr)
    throw Overtaken(finished);
  for (;;) {
    const BusyMarks::Mark mark(worker.marks, hash, above);
    worker.mark = &mark;
    try {
      const bool settles = search();
      mark.finish();
      worker.mark = above;
      return settles;
    } catch (const Overtaken& overtaken) {
      if (overtaken.mark != &mark) throw;
    }
  }
}

// Searches the children until `search(child)` says that one settles their node. Those that another
// thread is in come last, and `is_settled()` looks whether that one has settled it. But all threads
// take the first, which mostly settles the node.
template <class Child, class HashOf, class Search, class IsSettled>
PLYBASE_INLINE void search_with_others(Worker& worker, std::span<Child*> children, HashOf hash_of,
                                       Search search, IsSettled is_settled) {
  const auto settles = [&](const Child& child) __attribute__((always_inline)) {
    return search_marked(
        worker, hash_of(child), [&]() __attribute__((always_inline)) { return search(child); });
  };
  int deferred = 0;
  for (int i = 0; i < std::ssize(children); ++i) {
    if (i > 0 && is_settled()) return;
    if (i > 0 && worker.marks->has(hash_of(*children[i]))) {
      children[deferred++] = children[i];
    } else if (settles(*children[i])) {
      return;
    }
  }
  for (int i = 0; i < deferred && !is_settled() && !settles(*children[i]); ++i) continue;
}

}  // namespace plybase

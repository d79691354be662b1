// How large a prover's table is: it grows with the work, within its share of the process's memory.
#pragma once

#include "base/memory_budget.h"
#include "search/exact/prover.h"

namespace plybase {

class TableSize {
 public:
  TableSize(Prover& prover, std::uint64_t most_bytes) : prover_(prover), most_bytes_(most_bytes) {}

  MemoryClaim& claim() { return claim_; }

  // Counts work, and the nodes of it that go into the table. Returns whether the table should have
  // another size now. A small one stays in the processor's cache, and costs a quick lookup nothing
  // to clear.
  bool should_change_after(std::uint64_t nodes, std::uint64_t kept) {
    nodes_ += nodes;
    kept_ += kept;
    if (nodes_ < nodes_at_review_) return false;
    nodes_at_review_ = nodes_ + nodes_per_review;
    if (kept_ > wanted_bytes_ / prover_.bytes_per_node()) wanted_bytes_ = next_size();
    granted_bytes_ = std::max(std::bit_floor(claim_.fair_share(wanted_bytes_)), least_table_bytes);
    while (granted_bytes_ > bytes_ && !claim_.try_resize(granted_bytes_)) granted_bytes_ /= 2;
    if (granted_bytes_ != bytes_) return true;
    if (!claim_.try_resize(bytes_)) claim_.resize(bytes_);
    return false;
  }

  // Neither of these while other threads use the table.
  void change() {
    const bool keeps_entries =
        granted_bytes_ > bytes_ && claim_.try_resize(granted_bytes_ + bytes_);
    keeps_entries ? prover_.grow_table(granted_bytes_) : prover_.clear_table(granted_bytes_);
    claim_.resize(bytes_ = granted_bytes_);
  }
  void take_all() {
    wanted_bytes_ = largest_bytes();
    nodes_at_review_ = 0;
    if (should_change_after(0, 0)) change();
  }

 private:
  static constexpr std::uint64_t growth_factor = 4;
  // Some hundredths of a second, after which another thread's wish for memory is heard.
  static constexpr std::uint64_t nodes_per_review = 1 << 17;

  std::uint64_t largest_bytes() const {
    return std::max(std::bit_floor(std::min(most_bytes_, memory_for(MemoryUse::table))),
                    least_table_bytes);
  }

  std::uint64_t next_size() const {
    std::uint64_t bytes = largest_bytes();
    while (bytes / growth_factor > 2 * wanted_bytes_) bytes /= growth_factor;
    return bytes;
  }

  // The least table costs nothing until it is used.
  void give_up() {
    prover_.clear_table(bytes_ = wanted_bytes_ = least_table_bytes);
    nodes_ = kept_ = nodes_at_review_ = 0;
  }

  Prover& prover_;
  std::uint64_t most_bytes_;
  std::uint64_t bytes_ = least_table_bytes;
  // What the work so far calls for, and what the budget grants of that.
  std::uint64_t wanted_bytes_ = bytes_;
  std::uint64_t granted_bytes_ = bytes_;
  std::uint64_t nodes_ = 0;
  std::uint64_t kept_ = 0;
  std::uint64_t nodes_at_review_ = 0;
  MemoryClaim claim_{MemoryUse::table, [this] { give_up(); }};
};

}  // namespace plybase

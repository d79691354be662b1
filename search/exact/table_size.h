// How large a prover's table is: it grows with the work, within its share of the process's memory.
#pragma once

#include "base/memory_budget.h"
#include "search/exact/prover.h"

namespace plybase {

class TableSize {
 public:
  TableSize(Prover& prover, std::uint64_t most_bytes);

  MemoryClaim& claim() { return claim_; }
  // Counts work, and the nodes of it that go into the table. Returns whether the table should have
  // another size now.
  bool should_change_after(std::uint64_t nodes, std::uint64_t kept);
  // Neither of these while other threads use the table.
  void change();
  void take_all();

 private:
  std::uint64_t largest_bytes() const;
  std::uint64_t next_size() const;
  void give_up();

  Prover& prover_;
  std::uint64_t most_bytes_;
  std::uint64_t bytes_;
  // What the work so far calls for, and what the budget grants of that.
  std::uint64_t wanted_bytes_;
  std::uint64_t granted_bytes_;
  std::uint64_t nodes_ = 0;
  std::uint64_t kept_ = 0;
  std::uint64_t nodes_at_review_ = 0;
  MemoryClaim claim_{MemoryUse::table, [this] { give_up(); }};
};

}  // namespace plybase

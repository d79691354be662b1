#include "search/exact/table_size.h"

#include <algorithm>

#include "search/exact/transposition_table.h"

namespace plybase {
namespace {

constexpr std::uint64_t growth_factor = 4;
// Some hundredths of a second, after which another thread's wish for memory is heard.
constexpr std::uint64_t nodes_per_review = 1 << 17;

}  // namespace

TableSize::TableSize(Prover& prover, std::uint64_t most_bytes)
    : prover_(prover),
      most_bytes_(most_bytes),
      bytes_(least_table_bytes),
      wanted_bytes_(bytes_),
      granted_bytes_(bytes_) {}

std::uint64_t TableSize::largest_bytes() const {
  return std::max(std::bit_floor(std::min(most_bytes_, memory_for(MemoryUse::table))),
                  least_table_bytes);
}

std::uint64_t TableSize::next_size() const {
  std::uint64_t bytes = largest_bytes();
  while (bytes / growth_factor > 2 * wanted_bytes_) bytes /= growth_factor;
  return bytes;
}

// A small table stays in the processor's cache, and costs a quick lookup nothing to clear.
bool TableSize::should_change_after(std::uint64_t nodes, std::uint64_t kept) {
  nodes_ += nodes;
  kept_ += kept;
  if (nodes_ < nodes_at_review_) return false;
  nodes_at_review_ = nodes_ + nodes_per_review;
  if (kept_ > wanted_bytes_ / 32) wanted_bytes_ = next_size();
  granted_bytes_ = std::max(std::bit_floor(claim_.fair_share(wanted_bytes_)), least_table_bytes);
  while (granted_bytes_ > std::max(bytes_, least_table_bytes) && !claim_.try_resize(granted_bytes_))
    granted_bytes_ /= 2;
  if (granted_bytes_ != bytes_) return true;
  if (!claim_.try_resize(bytes_)) claim_.resize(bytes_);
  return false;
}

void TableSize::change() {
  const bool keeps_entries = granted_bytes_ > bytes_ && claim_.try_resize(granted_bytes_ + bytes_);
  keeps_entries ? prover_.grow_table(granted_bytes_) : prover_.clear_table(granted_bytes_);
  claim_.resize(bytes_ = granted_bytes_);
}

void TableSize::take_all() {
  wanted_bytes_ = largest_bytes();
  nodes_at_review_ = 0;
  if (should_change_after(0, 0)) change();
}

// The least table costs nothing until it is used.
void TableSize::give_up() {
  prover_.clear_table(bytes_ = wanted_bytes_ = least_table_bytes);
  nodes_ = kept_ = nodes_at_review_ = 0;
}

}  // namespace plybase

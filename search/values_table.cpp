#include "search/values_table.h"

#include <algorithm>

#include "base/request_clock.h"

namespace plybase {

std::optional<Values> ValuesTable::find(Position position) const {
  for (std::uint32_t number = size_ == 0 ? 0 : bucket_of(position); number != 0;) {
    const Entry& entry = entry_at(number - 1);
    if (entry.position == position) return Values{entry.score, entry.distance, entry.random};
    number = entry.next;
  }
  return std::nullopt;
}

bool ValuesTable::try_add(Position position, const Values& values) {
  if (size_ == chunks_.size() * entries_per_chunk && !try_grow()) return false;
  entry_at(size_) = {position, values.random.value(), static_cast<std::int16_t>(values.score),
                     static_cast<std::int16_t>(values.distance),
                     std::exchange(bucket_of(position), size_ + 1)};
  ++size_;
  return true;
}

bool ValuesTable::try_grow() {
  const std::size_t entries = (chunks_.size() + 1) * entries_per_chunk;
  const std::size_t buckets = std::bit_ceil(2 * entries);
  const std::uint64_t bytes = entries * sizeof(Entry) + buckets * sizeof(std::uint32_t);
  if (entries >= UINT32_MAX || (!claim_.try_resize(bytes) && !chunks_.empty())) return false;
  claim_.resize(bytes);
  try {
    chunks_.emplace_back().grow_and_discard(entries_per_chunk);
    const bool has_new_buckets = buckets > buckets_.size();
    buckets_.grow_and_discard(buckets);
    for (std::size_t index = 0; has_new_buckets && index < size_; ++index) {
      if (index % entries_per_chunk == 0) check_clock();
      entry_at(index).next = std::exchange(bucket_of(entry_at(index).position), index + 1);
    }
  } catch (...) {
    // It is half made.
    release();
    claim_.resize(0);
    throw;
  }
  return true;
}

// The first chunk stays, since most tables need no more.
void ValuesTable::clear() {
  if (chunks_.size() > 1) {
    release();
    claim_.resize(0);
  }
  std::fill_n(buckets_.data(), buckets_.size(), 0);
  size_ = 0;
}

void ValuesTable::release() {
  chunks_.clear();
  buckets_.release();
  size_ = 0;
}

}  // namespace plybase

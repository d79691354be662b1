#include "builder/shards/arena.h"

#include <boost/align/align_up.hpp>

namespace plybase {
namespace {

std::size_t whole_lines(std::size_t bytes) {
  return boost::alignment::align_up(bytes, 64);
}

}  // namespace

void Arena::resize(std::size_t bytes) {
  if (bytes < capacity_) memory_.release();
  memory_.grow_and_discard(bytes);
  capacity_ = bytes;
  free_ = {{memory_.data(), bytes}};
}

std::byte* Arena::take(std::size_t bytes) {
  bytes = whole_lines(bytes);
  for (auto stretch = free_.begin(); stretch != free_.end(); ++stretch) {
    const auto [start, size] = *stretch;
    if (size < bytes) continue;
    free_.erase(stretch);
    if (size > bytes) free_.emplace(start + bytes, size - bytes);
    return start;
  }
  return nullptr;
}

void Arena::give_back(std::byte* place, std::size_t bytes) {
  const auto join_with_next = [&](auto stretch) {
    const auto next = std::next(stretch);
    if (next == free_.end() || stretch->first + stretch->second != next->first) return;
    stretch->second += next->second;
    free_.erase(next);
  };
  const auto stretch = free_.emplace(place, whole_lines(bytes)).first;
  join_with_next(stretch);
  if (stretch != free_.begin()) join_with_next(std::prev(stretch));
}

}  // namespace plybase

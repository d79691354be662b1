// One stretch of huge pages, handed out in parts. Shards come and go by the thousand; here they
// cost no page faults, and cannot leave the process larger than it was told to be.
#pragma once

#include <cstddef>
#include <map>

#include "base/large_array.h"

namespace plybase {

class Arena {
 public:
  std::size_t capacity() const { return capacity_; }
  // While nothing is handed out.
  void resize(std::size_t bytes);

  // The lowest free place, so that pages beyond the need stay untouched. Null if there is none.
  std::byte* take(std::size_t bytes);
  void give_back(std::byte* place, std::size_t bytes);

 private:
  LargeArray<std::byte> memory_;
  std::size_t capacity_ = 0;
  // The size of each free stretch, by its start.
  std::map<std::byte*, std::size_t> free_;
};

}  // namespace plybase

// Work stealing. No plan foresees what an item of work costs, or how fast a machine is. So a rank
// that has finished takes over the far end of another's list.
#pragma once

#include <span>

#include "builder/cluster/cluster.h"

namespace plybase {

// Numbered items in rising order. Safe on any thread.
class WorkList {
 public:
  // Makes sure of the item and of all before it. False if another rank has taken it over.
  bool claim(std::size_t item);
  // Whether the item is still this rank's, claimed or not.
  bool has(std::size_t item) const;

  void assign(std::vector<std::size_t> items);
  // The later half of what is not claimed.
  std::vector<std::size_t> give_away(std::size_t most);

 private:
  mutable std::mutex lock_;
  std::vector<std::size_t> items_;
  std::size_t claimed_ = 0;
};

// It must claim each item before it begins on it, and do all that it can claim.
using ListWorker = std::function<void(std::span<const std::size_t> items, WorkList& list)>;

// All ranks call this together, and it returns when all have finished. `work` gets this rank's own
// items, and then each list that it takes over.
void share_work(Cluster& cluster, const std::vector<std::size_t>& own, const ListWorker& work);

}  // namespace plybase

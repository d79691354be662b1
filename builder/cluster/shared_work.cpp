#include "builder/cluster/shared_work.h"

#include <algorithm>

#include "builder/shards/parcel.h"

namespace plybase {

bool WorkList::claim(std::size_t item) {
  const std::scoped_lock held(lock_);
  const auto found = std::ranges::lower_bound(items_, item);
  if (found == items_.end()) return false;
  claimed_ = std::max<std::size_t>(claimed_, found - items_.begin() + 1);
  return true;
}

bool WorkList::has(std::size_t item) const {
  const std::scoped_lock held(lock_);
  return std::ranges::binary_search(items_, item);
}

void WorkList::assign(std::vector<std::size_t> items) {
  const std::scoped_lock held(lock_);
  items_ = std::move(items);
  claimed_ = 0;
}

std::vector<std::size_t> WorkList::give_away(std::size_t most) {
  const std::scoped_lock held(lock_);
  // The first item stays, so that a list cannot go back and forth undone.
  const std::size_t open =
      items_.size() - std::min(std::max<std::size_t>(claimed_, 1), items_.size());
  const auto given = std::span(items_).last(std::min((open + 1) / 2, most));
  std::vector<std::size_t> items(given.begin(), given.end());
  items_.resize(items_.size() - items.size());
  return items;
}

void share_work(Cluster& cluster, const std::vector<std::size_t>& own, const ListWorker& work) {
  WorkList list;
  list.assign(own);
  const Cluster::Answering giving(cluster, Topic::work, [&](std::string_view question) {
    const auto most = ParcelReader(question).get<std::size_t>();
    return Parcel().put_all<std::size_t>(list.give_away(most)).take();
  });
  cluster.wait_for_all();
  work(own, list);

  // What a rank finds stays on its disk, so it must not get far more than its share.
  std::size_t most = own.size() / 2 + 1;
  for (int step = 1; step < cluster.size() && most > 0;) {
    const int other = (cluster.rank() + step) % cluster.size();
    std::vector<std::size_t> items;
    ParcelReader(cluster.ask(other, Topic::work, Parcel().put(most).take())).append_all(items);
    if (items.empty()) {
      ++step;
      continue;
    }
    most -= items.size();
    list.assign(items);
    work(items, list);
  }
  cluster.wait_for_all();
}

}  // namespace plybase

// The forward pass's work on a device. The bitmaps of many targets lie there side by side, and come
// back together. One for each thread.
#pragma once

#include <deque>
#include <map>

#include "builder/gpu/lane.h"
#include "builder/walk/found_keys.h"
#include "builder/walk/parents.h"

namespace plybase {

class DeviceFinder {
 public:
  // No target's bitmap may be larger than `bitmap_bytes`.
  DeviceFinder(const Rules& rules, Device& device, Lane& lane, std::size_t bitmap_bytes);

  void find(std::span<const Target> targets, const Parents& parents, FoundKeys& found);

 private:
  struct Waiting {
    Target target;
    std::size_t first_word;
    std::vector<Bits> keys;
  };

  void add_job(Waiting& waiting, const Link& link, std::size_t shard, const PartView& part);
  void run_jobs();
  void hand_over(FoundKeys& found);

  const Rules& rules_;
  Lane& lane_;
  std::size_t bitmap_words_;
  Buffer bitmaps_here_;
  Buffer bitmaps_there_;
  std::size_t words_used_ = 0;
  std::deque<Waiting> waiting_;

  std::vector<Link> links_;
  SliceMasks slice_;
  SliceMasks target_;
  std::vector<FindJob> jobs_;
  std::uint64_t items_ = 0;
  // The parts that the lane already has, by shard, slice and first key.
  std::map<std::tuple<std::size_t, Bits, Bits>, PartView> sent_;
};

}  // namespace plybase

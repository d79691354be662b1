// The forward pass's work on a device. The bitmaps of many targets lie there side by side, and come
// back together. One for each thread.
#pragma once

#include <deque>
#include <map>

#include "builder/backend/found_keys.h"
#include "builder/gpu/spot_check.h"
#include "builder/gpu/staging_buffer.h"

namespace plybase {

class DeviceFinder {
 public:
  // The bitmaps' room grows with the need: to `usual_bytes` for many targets, and beyond for one.
  DeviceFinder(const Rules& rules, Device& device, StagingBuffer& staging, SpotCheck& spot_check,
               std::size_t usual_bytes);

  void find(std::span<const Target> targets, const Parents& parents, FoundKeys& found);

 private:
  struct Waiting {
    Target target;
    std::size_t first_word;
    std::vector<Bits> keys;
  };

  void add_job(Waiting& waiting, const Link& link, std::size_t shard, const PartView& part);
  void run_jobs();
  void make_room(std::size_t words);
  void hand_over(const Parents& parents, FoundKeys& found);
  bool is_to_be_checked(const Target& target);

  const Rules& rules_;
  Device& device_;
  StagingBuffer& staging_;
  SpotCheck& spot_check_;
  int pieces_checked_ = -1;
  std::uint64_t targets_in_layer_ = 0;
  std::size_t usual_words_;
  std::size_t bitmap_words_ = 0;
  Buffer bitmaps_here_;
  Buffer bitmaps_there_;
  std::size_t words_used_ = 0;
  std::deque<Waiting> waiting_;

  std::vector<Link> links_;
  SliceMasks slice_;
  SliceMasks target_;
  std::vector<FindJob> jobs_;
  std::uint64_t items_ = 0;
  // The parts that the staging buffer already has, by shard, slice and first key.
  std::map<std::tuple<std::size_t, Bits, Bits>, PartView> sent_;
};

}  // namespace plybase

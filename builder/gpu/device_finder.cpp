#include "builder/gpu/device_finder.h"

namespace plybase {

DeviceFinder::DeviceFinder(const Rules& rules, Device& device, Lane& lane, std::size_t bitmap_bytes)
    : rules_(rules),
      lane_(lane),
      bitmap_words_(bitmap_bytes / sizeof(Word)),
      bitmaps_here_(device.allocate_on_host(bitmap_bytes)),
      bitmaps_there_(device.allocate(bitmap_bytes)) {
  lane_.stream().clear(bitmaps_there_.get(), bitmap_bytes);
  lane_.stream().wait();
}

void DeviceFinder::find(std::span<const Target> targets, const Parents& parents, FoundKeys& found) {
  for (const Target& target : targets) {
    const std::size_t words = target.is_dense ? target.bitmap_words() : 0;
    if (words_used_ + words > bitmap_words_) hand_over(found);
    ensure(words <= bitmap_words_, "a target's bitmap does not fit the GPU");
    Waiting& waiting =
        waiting_.emplace_back(Waiting{target, std::exchange(words_used_, words_used_ + words)});
    target_.prepare(rules_, target.slice);
    for (const Link& link : parents.links_into(target, links_)) {
      slice_.prepare(rules_, link.slice);
      // The move's own captures are all that a parent needs.
      slice_.captures.clear();
      slice_.shifts.clear();
      for (const std::size_t shard : link.shards) {
        const HeldShard held = parents.hold(shard);
        for (const Part& part : held->parts_in(link.slice)) {
          if (any_match_within(link.patterns, part.first_key, part.last_key))
            add_job(waiting, link, shard, held->view(part));
        }
      }
    }
  }
  hand_over(found);
}

void DeviceFinder::add_job(Waiting& waiting, const Link& link, std::size_t shard,
                           const PartView& part) {
  const Target& target = waiting.target;
  const std::size_t key_slots = target.is_dense ? 0 : 2 * std::size_t{part.classes};
  const std::size_t bytes = bytes_to_send(part) + bytes_to_send(slice_) + bytes_to_send(target_) +
                            bytes_to_send(link.move) + key_slots * sizeof(Bits) + sizeof(FindJob);
  constexpr std::size_t tables = 5 * tables_per_sending;
  if (!lane_.has_room(bytes + jobs_.size() * sizeof(FindJob), tables)) run_jobs();
  lane_.grow_for(bytes, tables);

  const auto [sent, is_new] = sent_.try_emplace({shard, link.slice, part.first_key});
  if (is_new) sent->second = send_part(lane_, part);
  FindJob job{std::exchange(items_, items_ + part.classes), sent->second, send_slice(lane_, slice_),
              send_move(lane_, link.move, target.first_key, target.last_key()),
              send_slice(lane_, target_)};
  if (target.is_dense) {
    job.bitmap = reinterpret_cast<Word*>(bitmaps_there_.get()) + waiting.first_word;
  } else {
    job.keys = reinterpret_cast<Bits*>(
        lane_.expect(key_slots * sizeof(Bits), [&waiting, key_slots](const std::byte* result) {
          make_room_for_keys(waiting.keys, key_slots);
          std::ranges::remove_copy(std::span(reinterpret_cast<const Bits*>(result), key_slots),
                                   std::back_inserter(waiting.keys), no_key);
        }));
  }
  jobs_.push_back(job);
}

void DeviceFinder::run_jobs() {
  if (jobs_.empty()) return;
  const Table<FindJob> jobs = lane_.send<FindJob>(jobs_);
  lane_.run([&] { lane_.stream().find(jobs, items_); });
  jobs_.clear();
  sent_.clear();
  items_ = 0;
}

void DeviceFinder::hand_over(FoundKeys& found) {
  run_jobs();
  if (words_used_ > 0) {
    lane_.stream().download(bitmaps_here_.get(), bitmaps_there_.get(), words_used_ * sizeof(Word));
    lane_.stream().clear(bitmaps_there_.get(), words_used_ * sizeof(Word));
    lane_.stream().wait();
  }
  for (Waiting& waiting : waiting_) {
    if (waiting.target.is_dense) {
      found.take_bitmap(waiting.target,
                        reinterpret_cast<Word*>(bitmaps_here_.get()) + waiting.first_word);
    } else {
      found.take_keys(waiting.target, waiting.keys);
    }
  }
  waiting_.clear();
  words_used_ = 0;
}

}  // namespace plybase

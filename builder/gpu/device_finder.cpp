#include "builder/gpu/device_finder.h"

namespace plybase {

DeviceFinder::DeviceFinder(const Rules& rules, Device& device, StagingBuffer& staging,
                           SpotCheck& spot_check, std::size_t usual_bytes)
    : rules_(rules),
      device_(device),
      staging_(staging),
      spot_check_(spot_check),
      usual_words_(usual_bytes / sizeof(Word)) {}

// While no bitmap is in use.
void DeviceFinder::make_room(std::size_t words) {
  const std::size_t wanted = std::max(words, std::min(4 * bitmap_words_, usual_words_));
  if (wanted <= bitmap_words_) return;
  bitmaps_here_.reset();
  bitmaps_there_.reset();
  bitmap_words_ = wanted;
  bitmaps_here_ = device_.allocate_on_host(wanted * sizeof(Word));
  bitmaps_there_ = device_.allocate(wanted * sizeof(Word));
  staging_.stream().clear(bitmaps_there_.get(), wanted * sizeof(Word));
  staging_.stream().wait();
}

// The first two of each layer, and then one in so many.
bool DeviceFinder::is_to_be_checked(const Target& target) {
  constexpr std::uint64_t targets_per_check = 128;
  if (std::exchange(pieces_checked_, count(target.slice)) != count(target.slice))
    targets_in_layer_ = 0;
  return ++targets_in_layer_ <= 2 || targets_in_layer_ % targets_per_check == 0;
}

void DeviceFinder::find(std::span<const Target> targets, const Parents& parents, FoundKeys& found) {
  for (const Target& target : targets) {
    const std::size_t words = target.is_dense ? target.bitmap_words() : 0;
    if (words_used_ + words > bitmap_words_) {
      hand_over(parents, found);
      make_room(words);
    }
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
  hand_over(parents, found);
}

void DeviceFinder::add_job(Waiting& waiting, const Link& link, std::size_t shard,
                           const PartView& part) {
  const Target& target = waiting.target;
  const std::size_t key_slots = target.is_dense ? 0 : 2 * std::size_t{part.classes};
  const std::size_t bytes = bytes_to_send(part) + bytes_to_send(slice_) + bytes_to_send(target_) +
                            bytes_to_send(link.move) + key_slots * sizeof(Bits) + sizeof(FindJob);
  constexpr std::size_t tables = 5 * tables_per_sending;
  if (!staging_.has_room(bytes + jobs_.size() * sizeof(FindJob), tables)) run_jobs();
  staging_.grow_for(bytes, tables);

  const auto [sent, is_new] = sent_.try_emplace({shard, link.slice, part.first_key});
  if (is_new) sent->second = send_part(staging_, part);
  FindJob job{std::exchange(items_, items_ + part.classes), sent->second,
              send_slice(staging_, slice_),
              send_move(staging_, link.move, target.first_key, target.last_key()),
              send_slice(staging_, target_)};
  if (target.is_dense) {
    job.bitmap = reinterpret_cast<Word*>(bitmaps_there_.get()) + waiting.first_word;
  } else {
    job.keys = reinterpret_cast<Bits*>(
        staging_.expect(key_slots * sizeof(Bits), [&waiting, key_slots](const std::byte* result) {
          make_room_for_keys(waiting.keys, key_slots);
          std::ranges::remove_copy(std::span(reinterpret_cast<const Bits*>(result), key_slots),
                                   std::back_inserter(waiting.keys), no_key);
        }));
  }
  jobs_.push_back(job);
}

void DeviceFinder::run_jobs() {
  if (jobs_.empty()) return;
  const Table<FindJob> jobs = staging_.send<FindJob>(jobs_);
  staging_.run([&] { staging_.stream().find(jobs, items_); });
  jobs_.clear();
  sent_.clear();
  items_ = 0;
}

void DeviceFinder::hand_over(const Parents& parents, FoundKeys& found) {
  run_jobs();
  if (words_used_ > 0) {
    staging_.stream().download(bitmaps_here_.get(), bitmaps_there_.get(),
                               words_used_ * sizeof(Word));
    staging_.stream().clear(bitmaps_there_.get(), words_used_ * sizeof(Word));
    staging_.stream().wait();
  }
  for (Waiting& waiting : waiting_) {
    const bool is_checked = is_to_be_checked(waiting.target);
    if (waiting.target.is_dense) {
      Word* bitmap = reinterpret_cast<Word*>(bitmaps_here_.get()) + waiting.first_word;
      if (is_checked) spot_check_.check_bitmap(waiting.target, parents, bitmap);
      found.take_bitmap(waiting.target, bitmap);
    } else {
      if (is_checked) spot_check_.check_keys(waiting.target, parents, waiting.keys);
      found.take_keys(waiting.target, waiting.keys);
    }
  }
  waiting_.clear();
  words_used_ = 0;
}

}  // namespace plybase

#include "builder/gpu/spot_check.h"

#include "schema/hash.h"

namespace plybase {
namespace {

constexpr int most_key_bits_sampled = 16;
constexpr Word classes_per_sample = 256;
constexpr std::uint64_t classes_per_sampled_part = 1 << 16;

}  // namespace

// Of a large bitmap, one stretch that has a key.
void SpotCheck::check_bitmap(const Target& target, const Parents& parents, const Word* bitmap) {
  const std::span all(bitmap, target.bitmap_words());
  Target stretch{target.slice, target.first_key, std::min(target.key_bits, most_key_bits_sampled)};
  const std::size_t words = stretch.bitmap_words();
  const auto later = all.subspan(chain(target.slice, target.first_key) % all.size());
  const auto used = std::ranges::find_if(later, [](Word word) { return word != 0; });
  const std::size_t first = used == later.end() ? 0 : (&*used - bitmap) / words * words;
  stretch.first_key += first * 32;
  std::vector<Bits> keys;
  for (std::size_t word = 0; word < words; ++word) {
    for (const int place : Cells(all[first + word]))
      keys.push_back(stretch.first_key + word * 32 + place);
  }
  check_keys(stretch, parents, std::move(keys));
}

void SpotCheck::check_keys(const Target& target, const Parents& parents, std::vector<Bits> keys) {
  const Target listed{target.slice, target.first_key, target.key_bits};
  std::vector<Bits> expected;
  std::vector<Link> links;
  std::vector<std::byte> open_keys;
  for (const Link& link : parents.links_into(listed, links)) {
    for (const std::size_t number : link.shards) {
      const HeldShard held = parents.hold(number);
      Shard shard = *held;
      const std::span<const Part> parts = held->parts_in(link.slice);
      shard.parts = shard.parts.subspan(parts.data() - held->parts.data(), parts.size());
      open_keys.resize(OpenKeys<Bits>::bytes_for(shard.info));
      shard.data = open_keys.data();
      finder_.list_open(shard);
      finder_.add_children(listed, link, shard, {nullptr, &expected});
    }
  }
  sort_and_merge_keys(keys);
  sort_and_merge_keys(expected);
  if (keys != expected) disagree("the positions", target.slice);
}

// The first part, and then one for every so many classes.
void SpotCheck::foresee(const Round& round, TallyKind kind, std::span<const HeldShard> parents) {
  samples_.clear();
  std::uint64_t classes = 0;
  for (const HeldShard& shard : parents) {
    for (const Part& part : shard->parts) {
      if (!round.touches(part.occupied)) continue;
      if (classes >= samples_.size() * classes_per_sampled_part)
        foresee_part(round, kind, *shard, part);
      classes += part.classes;
    }
  }
}

void SpotCheck::foresee_part(const Round& round, TallyKind kind, const Shard& shard,
                             const Part& part) {
  with_tally(kind, [&]<class Value>(Value) {
    const PartView view = shard.view(part, sizeof(Value));
    const Word size = std::min(part.classes, classes_per_sample);
    const auto first =
        static_cast<Word>(chain(part.occupied, part.first_key) % (part.classes - size + 1));
    const std::byte* values = view.values + first * sizeof(Value);
    Sample& sample = samples_.emplace_back(
        Sample{part.occupied, values, {values, values + size * sizeof(Value)}});
    solver_.back_up(round, part.occupied, view, first,
                    std::span(reinterpret_cast<Value*>(sample.expected.data()), size));
  });
}

void SpotCheck::check_values(TallyKind kind) const {
  with_tally(kind, [&]<class Value>(Value) {
    for (const auto& [slice, values, expected] : samples_) {
      const auto* first = reinterpret_cast<const Value*>(expected.data());
      if (!std::equal(first, first + expected.size() / sizeof(Value),
                      reinterpret_cast<const Value*>(values)))
        disagree("the values of the positions", slice);
    }
  });
}

void SpotCheck::disagree(const char* about, Bits slice) const {
  throw DeviceDisagrees(Remedy{"build with `device cpu`, and please report it"},
                        "the GPU and the CPU differ on {} of {} with {} pieces, so this build's "
                        "checkpoints were discarded",
                        about, rules_.name(), count(slice));
}

}  // namespace plybase

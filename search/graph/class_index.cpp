#include "search/graph/class_index.h"

namespace plybase {

Node ClassIndex::find(Position position) const {
  const std::uint64_t tag = tag_of(position);
  for (std::size_t place = home_of(tag);; place = after(place)) {
    const Bucket& bucket = buckets_[place];
    for (const int way : Cells(bucket.matches(tag))) {
      if ((are_all_narrow_ && is_narrow(position)) || classes_[bucket.nodes[way]] == position)
        return bucket.nodes[way];
    }
    if (bucket.size < Bucket::ways) return no_node;
  }
}

// In passes, each of which asks for what the next one reads. A tight loop has most reads on their
// way.
void ClassIndex::find_all(std::span<const GraphRules::Child> children,
                          std::span<Node> nodes) const {
  constexpr std::size_t at_once = 512;
  std::array<std::uint64_t, at_once> tags;
  std::array<std::uint32_t, at_once> homes;
  std::array<std::uint32_t, at_once> doubtful;
  for (std::size_t first = 0; first < children.size(); first += at_once) {
    const std::size_t size = std::min(at_once, children.size() - first);
    bool are_tags_enough = are_all_narrow_;
    for (std::size_t at = 0; at < size; ++at) {
      are_tags_enough = are_tags_enough && is_narrow(children[first + at].position);
      tags[at] = tag_of(children[first + at].position);
      homes[at] = static_cast<std::uint32_t>(home_of(tags[at]));
      prefetch_far(&buckets_[homes[at]]);
    }
    std::size_t doubts = 0;
    for (std::uint32_t at = 0; at < size; ++at) {
      const Bucket& bucket = buckets_[homes[at]];
      const Bits matches = bucket.matches(tags[at]);
      nodes[first + at] = bucket.nodes[std::countr_zero(matches | bit(Bucket::ways - 1))] |
                          (matches == 0 ? no_node : 0);
      doubtful[doubts] = at;
      doubts += (matches == 0 ? bucket.size / Bucket::ways : are_tags_enough ? 0 : 1);
    }
    for (const std::uint32_t at : std::span(doubtful).first(doubts)) {
      const Node node = nodes[first + at];
      node == no_node ? prefetch_far(&buckets_[after(homes[at])]) : prefetch_far(&classes_[node]);
    }
    for (const std::uint32_t at : std::span(doubtful).first(doubts))
      nodes[first + at] = find(children[first + at].position);
  }
}

Node ClassIndex::add(Position position) {
  if (const Node known = find(position); known != no_node) return known;
  if (classes_.size() >= (Bucket::ways - 1) * buckets_.size()) grow();
  put(tag_of(position), size());
  classes_.push_back(position);
  are_all_narrow_ = are_all_narrow_ && is_narrow(position);
  return size() - 1;
}

void ClassIndex::put(std::uint64_t tag, Node node) {
  std::size_t place = home_of(tag);
  while (buckets_[place].size == Bucket::ways) place = after(place);
  Bucket& bucket = buckets_[place];
  bucket.tags[bucket.size] = tag;
  bucket.nodes[bucket.size++] = node;
}

// In steps that end at the size for the classes expected.
void ClassIndex::grow() {
  std::size_t wanted = std::max(expected_ * 4 / 15, 2 * buckets_.size());
  while (wanted / 4 >= 2 * buckets_.size()) wanted /= 4;
  for (const Bucket& bucket : std::exchange(buckets_, LargeVector<Bucket>(wanted))) {
    for (std::uint32_t way = 0; way < bucket.size; ++way) put(bucket.tags[way], bucket.nodes[way]);
  }
}

}  // namespace plybase

// Classes with their numbers, in the order in which they were added.
#pragma once

#include <span>

#include "games/graph_rules.h"
#include "games/move_graph.h"

namespace plybase {

class ClassIndex {
 public:
  // Room that stays untouched costs nothing, and growing would copy.
  explicit ClassIndex(std::size_t expected) : expected_(expected) { classes_.reserve(expected); }

  Node size() const { return static_cast<Node>(classes_.size()); }
  Position operator[](Node node) const { return classes_[node]; }
  std::uint64_t bytes() const {
    return classes_.size() * sizeof(Position) + buckets_.size() * sizeof(Bucket);
  }

  // These two give `no_node` for a class that it lacks. Many threads may ask while none adds.
  Node find(Position position) const;
  void find_all(std::span<const GraphRules::Child> children, std::span<Node> nodes) const;
  // Its number, whether it is new or not.
  Node add(Position position);
  void prefetch(Position position) const { prefetch_far(&buckets_[home_of(tag_of(position))]); }
  // Then it finds nothing more.
  void drop_table() { buckets_ = LargeVector<Bucket>(); }

 private:
  // One cache line. When it is full, the next takes its place.
  struct alignas(64) Bucket {
    static constexpr int ways = 5;

    std::array<std::uint64_t, ways> tags;
    std::array<Node, ways> nodes;
    std::uint32_t size;

    // A bit for each entry that has the tag.
    Bits matches(std::uint64_t tag) const {
      Bits found = 0;
      for (int way = 0; way < ways; ++way) found |= Bits{tags[way] == tag} << way;
      return found & (bit(static_cast<int>(size)) - 1);
    }
  };

  // No two such positions have the same tag, which spares a look at the class itself.
  static bool is_narrow(Position position) { return position.occupied() >> 32 == 0; }
  static std::uint64_t tag_of(Position position) {
    return seed_of({position.mover ^ std::rotl(position.opponent, 32), position.opponent >> 32});
  }
  std::size_t home_of(std::uint64_t tag) const { return (tag >> 32) * buckets_.size() >> 32; }
  std::size_t after(std::size_t place) const {
    return place + 1 == buckets_.size() ? 0 : place + 1;
  }
  void put(std::uint64_t tag, Node node);
  void grow();

  std::size_t expected_;
  LargeVector<Position> classes_;
  bool are_all_narrow_ = true;
  LargeVector<Bucket> buckets_ = LargeVector<Bucket>(64);
};

}  // namespace plybase

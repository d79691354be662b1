// The moves of a graph, the other way round.
//
// Putting each move straight into its child's list would miss the cache every time, and need the
// whole graph twice. So moves are first dealt into buckets by their child's high bits, as they
// come, and each bucket is then sorted on its own.
#pragma once

#include <mutex>

#include "base/threads.h"
#include "games/move_graph.h"

namespace plybase {

// A move's other end, and whether the other side is to move there.
class Edge {
 public:
  Edge() = default;
  Edge(Node node, bool passes_turn) : bits_(node << 1 | (passes_turn ? 1 : 0)) {}

  Node node() const { return bits_ >> 1; }
  bool passes_turn() const { return (bits_ & 1) != 0; }

 private:
  friend class ParentLists;
  explicit Edge(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_;
};

// The moves of consecutive positions.
struct MoveBatch {
  static constexpr Node most_positions = 1024;

  Node first = 0;
  // Where each position's edges end.
  std::vector<std::uint32_t> ends;
  std::vector<Edge> edges;
};

class ParentLists {
 public:
  // Then call make_room(), add() and finish().
  explicit ParentLists(double moves_per_position) : moves_per_position_(moves_per_position) {}
  // Of the moves that `counts` lets through, by their numbers, or of all.
  explicit ParentLists(const MoveGraph& graph, const Workers& workers = {},
                       const std::function<bool(std::uint32_t move)>& counts = {});

  // For children below that number.
  void make_room(Node positions);
  // On any thread.
  void add(const MoveBatch& batch);
  void finish(const Workers& workers);

  // A parent is there once for each of its moves that lead to the node, in no fixed order.
  std::span<const Edge> of(Node node) const {
    const Bucket& bucket = *buckets_[node >> bucket_bits];
    const std::uint32_t* first = &bucket.first[node % bucket_size];
    return {bucket.edges.data() + first[0], bucket.edges.data() + first[1]};
  }
  void prefetch_place(Node node) const {
    prefetch_far(&buckets_[node >> bucket_bits]->first[node % bucket_size]);
  }

 private:
  static constexpr int bucket_bits = 17;
  static constexpr Node bucket_size = 1 << bucket_bits;

  struct Bucket {
    std::mutex lock;
    // Until finish(), these are runs: a batch's first position, a count, and so many entries. Each
    // has the child's low bits above an edge to its parent, counted from that first position.
    LargeVector<Edge> edges;
    std::vector<std::uint32_t> first;
  };

  static void sort(Bucket& bucket, Node size);

  double moves_per_position_;
  Node positions_ = 0;
  std::vector<std::unique_ptr<Bucket>> buckets_;
};

}  // namespace plybase

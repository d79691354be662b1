#include "search/graph/parents.h"

#include <algorithm>
#include <numeric>

namespace plybase {
namespace {

constexpr int edge_bits = 15;
static_assert(2 * MoveBatch::most_positions <= 1 << edge_bits);

}  // namespace

ParentLists::ParentLists(const MoveGraph& graph, const Workers& workers,
                         const std::function<bool(std::uint32_t move)>& counts)
    : ParentLists(static_cast<double>(graph.children.size()) / graph.size()) {
  make_room(graph.size());
  const std::vector<bool> is_second = [&] {
    std::vector<bool> flags(graph.size());
    for (Node node = 0; node < graph.size(); ++node)
      flags[node] = graph.to_move[node] == Side::second;
    return flags;
  }();
  workers.run(graph.size() / MoveBatch::most_positions + 1, [&](std::size_t number) {
    MoveBatch batch{static_cast<Node>(number * MoveBatch::most_positions)};
    const Node end = std::min(batch.first + MoveBatch::most_positions, graph.size());
    for (Node node = batch.first; node < end; ++node) {
      for (std::uint32_t move = graph.first_move[node]; move < graph.first_move[node + 1]; ++move) {
        const Node child = graph.children[move];
        if (!counts || counts(move))
          batch.edges.emplace_back(
              child, (is_second[node] != is_second[child]) != graph.is_swapping(move));
      }
      batch.ends.push_back(static_cast<std::uint32_t>(batch.edges.size()));
    }
    add(batch);
  });
  finish(workers);
}

void ParentLists::make_room(Node positions) {
  positions_ = positions;
  while (buckets_.size() * bucket_size < positions) {
    Bucket& bucket = *buckets_.emplace_back(std::make_unique<Bucket>());
    // Pages that stay untouched cost nothing, and growing would copy.
    if (buckets_.size() > 1)
      bucket.edges.reserve(static_cast<std::size_t>(1.5 * moves_per_position_ * bucket_size));
  }
}

void ParentLists::add(const MoveBatch& batch) {
  std::vector<std::uint32_t> places(buckets_.size() + 1);
  for (const Edge edge : batch.edges) ++places[(edge.node() >> bucket_bits) + 1];
  std::partial_sum(places.begin(), places.end(), places.begin());
  std::vector<Edge> dealt(batch.edges.size());
  for (std::uint32_t parent = 0, move = 0; parent < batch.ends.size(); ++parent) {
    for (; move < batch.ends[parent]; ++move) {
      const Edge edge = batch.edges[move];
      dealt[places[edge.node() >> bucket_bits]++] =
          Edge(edge.node() << edge_bits | Edge(parent, edge.passes_turn()).bits_);
    }
  }
  for (std::uint32_t number = 0, begin = 0; number < buckets_.size(); begin = places[number++]) {
    if (begin == places[number]) continue;
    Bucket& bucket = *buckets_[number];
    const std::scoped_lock held(bucket.lock);
    bucket.edges.insert(bucket.edges.end(),
                        {Edge(batch.first, false), Edge(places[number] - begin)});
    bucket.edges.insert(bucket.edges.end(), dealt.data() + begin, dealt.data() + places[number]);
  }
}

void ParentLists::finish(const Workers& workers) {
  workers.run(buckets_.size(), [&](std::size_t number) {
    sort(*buckets_[number], std::min<Node>(bucket_size, positions_ - number * bucket_size));
  });
}

void ParentLists::sort(Bucket& bucket, Node size) {
  const LargeVector<Edge> runs = std::move(bucket.edges);
  const auto for_each_entry = [&](auto visit) {
    for (std::size_t at = 0; at < runs.size();) {
      const std::uint32_t first = runs[at].bits_;
      const std::size_t end = at + 2 + runs[at + 1].bits_;
      for (at += 2; at < end; ++at) visit(at, first);
    }
  };
  // Of a run's head it gives some child too, which does no harm ahead of time.
  const auto child_at = [&](std::size_t at) {
    return std::min(runs[std::min(at, runs.size() - 1)].bits_ >> edge_bits, size);
  };
  std::vector<std::uint32_t>& places = bucket.first;
  places.assign(size + 1, 0);
  for_each_entry([&](std::size_t at, std::uint32_t /*first*/) { ++places[child_at(at)]; });
  std::partial_sum(places.begin(), places.end(), places.begin());
  bucket.edges = LargeVector<Edge>(places.back());
  for_each_entry([&](std::size_t at, std::uint32_t first) {
    prefetch_far(bucket.edges.data() + places[child_at(at + 32)]);
    bucket.edges[--places[child_at(at)]] = Edge(first + runs[at].bits_ % (1 << edge_bits));
  });
}

}  // namespace plybase

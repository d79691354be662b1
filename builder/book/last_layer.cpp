#include "builder/book/last_layer.h"

#include <atomic>
#include <unordered_set>

#include "base/text.h"
#include "builder/shards/parcel.h"
#include "search/exact/solve_many.h"

namespace plybase {
namespace {

// In the order of a walk in depth, in which neighbours share most of their moves and so of their
// trees.
void list_for_search(const Rules& rules, Position position, int last_pieces,
                     std::unordered_set<Position, PositionHash>& seen,
                     std::vector<Position>& order) {
  const Position canonical = rules.class_of(position);
  if (!seen.insert(canonical).second) return;
  if (position.pieces() == last_pieces && rules.placements(position) != 0)
    return order.push_back(position);
  for (const Move move : rules.moves(position))
    list_for_search(rules, rules.play(position, move), last_pieces, seen, order);
}

struct SolvedPosition {
  Position canonical;
  int score;
  int distance;
};

}  // namespace

SolvedPositions search_last_layer(const Rules& rules, int pieces, const std::optional<Path>& log,
                                  SolverResources resources, Cluster& cluster, Progress& progress) {
  std::vector<Position> order;
  std::unordered_set<Position, PositionHash> seen;
  list_for_search(rules, rules.start(), pieces, seen, order);
  std::optional<SolvedLog> file;
  SolvedPositions solved = log ? file.emplace(*log, rules).read() : SolvedPositions();
  const auto is_solved = [&](Position position) {
    return solved.contains(rules.class_of(position));
  };
  std::atomic<std::uint64_t> done = std::ranges::count_if(order, is_solved);
  if (done != 0) {
    progress.note(fmt::format("resuming {} from {} of {}", rules.name(), with_commas(done),
                              counted(order.size(), "searched position")));
  }

  // An empty question asks for work, and any other brings a result.
  std::size_t next = 0;
  const Cluster::Answering queue(cluster, Topic::book, [&](std::string_view question) {
    if (question.empty()) {
      while (next < order.size() && is_solved(order[next])) ++next;
      return std::to_string(next++);
    }
    const auto [canonical, score, distance] = ParcelReader(question).get<SolvedPosition>();
    file.value().append(canonical, solved[canonical] = {score, distance});
    ++done;
    return std::string();
  });
  cluster.wait_for_all();
  solve_many(
      rules, order, resources,
      [&](std::size_t index, const Values& values) {
        const SolvedPosition result{rules.class_of(order[index]), values.score, values.distance};
        cluster.ask(0, Topic::book, Parcel().put(result).take());
      },
      [&] {
        progress.update({rules.name() + ": searching", done, order.size(), "positions"});
      },
      [&] { return std::stoull(cluster.ask(0, Topic::book, {})); });
  cluster.wait_for_all();
  return solved;
}

}  // namespace plybase

// The search of a book's last layer: a queue of positions, from which the threads of all ranks
// take.
#include <atomic>
#include <fstream>

#include "base/text.h"
#include "builder/book/book.h"
#include "builder/shards/parcel.h"
#include "builder/shards/seal.h"
#include "search/exact/solve_many.h"

namespace plybase {
namespace {

// In the order of a walk in depth, in which neighbours share most of their moves and so of their
// trees.
std::vector<OrientedClass> order_of_search(const Rules& rules, BookLayers& layers) {
  const std::vector<Symmetry>& symmetries = rules.geometry().symmetries();
  std::vector<OrientedClass> order;
  order.reserve(layers.last().classes().size());
  std::array<std::vector<bool>, max_cells + 1> seen;
  const std::function<void(Position)> visit = [&](Position position) {
    const BookLayer& layer = layers.with(position.pieces());
    std::vector<bool>& marks = seen[position.pieces()];
    marks.resize(layer.classes().size());
    const std::size_t index = layer.index_of(rules.class_of(position));
    if (marks[index]) return;
    marks[index] = true;
    if (&layer == &layers.last() && rules.placements(position) != 0) {
      std::uint32_t symmetry = 0;
      while (symmetries[symmetry].apply(layer.classes()[index]) != position) ++symmetry;
      return order.push_back({static_cast<std::uint32_t>(index), symmetry});
    }
    for (const Move move : rules.moves(position)) visit(rules.play(position, move));
  };
  visit(rules.start());
  return order;
}

struct SolvedPosition {
  Position canonical;
  std::int32_t score;
  std::int32_t distance;
};

// The positions that have been searched, as records that each carry their own hash. So the file
// needs no sync: a record that a crash has cut or spoilt is passed over.
class SolvedLog {
 public:
  SolvedLog(const Path& path, const Rules& rules)
      : file_(path, File::Mode::overwrite),
        seed_(hash_bytes(rules.identity(), record_version)),
        end_(file_.size() - file_.size() % sizeof(Record)) {}

  void read(const std::function<void(const SolvedPosition&)>& take) const {
    std::ifstream file(file_.path(), std::ios::binary);
    for (Record record{}; file.read(reinterpret_cast<char*>(&record), sizeof record);) {
      if (record.hash == true_hash(record.solved)) take(record.solved);
    }
  }

  void append(const SolvedPosition& solved) {
    file_.write_at(end_, Parcel().put(Record{solved, true_hash(solved)}).take());
    end_ += sizeof(Record);
  }

 private:
  // A change to Record needs the next number.
  static constexpr int record_version = 1;
  struct Record {
    SolvedPosition solved;
    std::uint64_t hash;
  };
  static_assert(sizeof(Record) == 32);

  std::uint64_t true_hash(const SolvedPosition& solved) const {
    const auto [mover, opponent] = solved.canonical;
    return Hasher()
        .number(mover)
        .number(opponent)
        .number(solved.score)
        .number(solved.distance)
        .result(seed_);
  }

  File file_;
  std::uint64_t seed_;
  std::uint64_t end_;
};

}  // namespace

void search_last_layer(const Rules& rules, BookLayers& layers, const std::optional<Path>& log,
                       SolverResources resources, Cluster& cluster, Progress& progress) {
  const std::vector<OrientedClass> order = order_of_search(rules, layers);
  BookLayer& last = layers.last();
  const auto keep = [&](const SolvedPosition& solved) {
    last.set_values(last.index_of(solved.canonical), {solved.score, solved.distance});
  };
  std::optional<SolvedLog> file;
  if (log) file.emplace(*log, rules).read(keep);
  const auto is_solved = [&](OrientedClass one) { return last.values(one.index).has_value(); };
  const auto position_at = [&](std::size_t place) {
    return rules.geometry().symmetries()[order[place].symmetry].apply(
        last.classes()[order[place].index]);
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
    const auto solved = ParcelReader(unsealed(question, last.pieces())).get<SolvedPosition>();
    keep(solved);
    file.value().append(solved);
    ++done;
    return std::string();
  });
  cluster.wait_for_all();
  solve_many(
      rules, order.size(), position_at, resources,
      [&](std::size_t index, const Values& values) {
        const SolvedPosition result{last.classes()[order[index].index], values.score,
                                    values.distance};
        const std::string message = Parcel().put(result).take();
        cluster.ask(0, Topic::book, sealed(message, Seal::of(last.pieces(), message)));
      },
      [&] {
        progress.update({rules.name() + ": searching", done, order.size(), "positions"});
      },
      [&] { return std::stoull(cluster.ask(0, Topic::book, {})); });
  cluster.wait_for_all();
}

}  // namespace plybase

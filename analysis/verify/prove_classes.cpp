#include <tbb/parallel_for.h>

#include <cmath>
#include <deque>

#include "analysis/verify/paged_layer.h"
#include "analysis/verify/verify.h"
#include "base/platform.h"
#include "notation/names.h"

namespace plybase {

std::optional<std::string> difference(const Values& stored, const Values& proven,
                                      Tolerance tolerance) {
  const auto differs = [](std::string_view name, double is, double should_be) {
    return fmt::format("{} is {}, but the rules give {}", name, is, should_be);
  };
  if (stored.score != proven.score) return differs("score", stored.score, proven.score);
  if (stored.distance != proven.distance) {
    return differs("distance", stored.distance, proven.distance);
  }
  if (!stored.random || !proven.random) return std::nullopt;
  constexpr std::array<std::pair<std::string_view, double RandomPlay::*>, 4> fields = {
      {{"random_win", &RandomPlay::win},
       {"random_draw", &RandomPlay::draw},
       {"random_loss", &RandomPlay::loss},
       {"random_score", &RandomPlay::score}}};
  for (const auto& [name, field] : fields) {
    const double allowed = field == &RandomPlay::score ? tolerance.score : tolerance.chance;
    const bool is_close = std::abs(*stored.random.*field - *proven.random.*field) <= allowed;
    if (!is_close) return differs(name, *stored.random.*field, *proven.random.*field);
  }
  return std::nullopt;
}

namespace {

// What the program, SQLite and the threads need beside the proof's tables.
constexpr std::uint64_t bytes_beside_proof = 24 << 20;

// Some classes whose values are worked out together, and the questions about their children.
struct Bundle {
  static constexpr std::size_t most_classes = 256;

  std::span<const ClassRecord> stored;
  std::vector<ClassQuestion> children;
  std::vector<ClassQuestion*> waiting;
  // For each class: its placements, or the opponent's if it must pass.
  std::vector<std::pair<Bits, bool>> moves;
};

class Proof {
 public:
  // Half of the memory holds the two layers at hand, and a sixth each the keys past a horizon and
  // the work in progress.
  Proof(ClassStore& store, std::uint64_t memory, const Path& scratch, Findings& findings,
        Progress& progress)
      : store_(store),
        game_(store.game()),
        rules_(*game_.rules),
        findings_(findings),
        progress_(progress),
        tolerance_(game_.layout == Layout::rows ? Tolerance{1e-12, 1e-12} : Tolerance{2e-5, 1e-3}),
        reals_(!game_.has_random_values       ? Reals::none
               : game_.layout == Layout::rows ? Reals::double_precision
                                              : Reals::single_precision),
        work_bytes_(memory / 6),
        room_{memory / 2, std::clamp<std::uint64_t>(memory / 16384, 64, 1 << 14), scratch},
        room_for_keys_{memory / 6, room_.classes_per_page, scratch} {
    begin_layer();
  }

  void run() {
    const std::uint64_t found_before = findings_.total();
    if (game_.is_past_horizon(game_.layers.back().pieces)) {
      return findings_.add(rules_, std::nullopt, "it has classes past its horizon");
    }
    if (game_.is_past_horizon(game_.layers.back().pieces + 1)) solve_past_horizon();
    for (std::size_t index = game_.layers.size(); index-- > 0;) {
      prove_layer(game_.layers[index]);
      // All that follows from a faulty layer would only repeat its fault.
      if (findings_.total() != found_before) return;
      check_all_reached(*children_);
    }
    reach({rules_.start()}, false, "the start is not stored");
    check_all_reached(*layer_);
  }

 private:
  void fault(Position position, std::string problem) {
    findings_.add(rules_, rules_.in_turn(position), std::move(problem));
  }

  void begin_layer() {
    children_ = std::move(layer_);
    layer_ = std::make_unique<PagedLayer>(room_, reals_);
  }

  // The more classes ask together, the less often the children's file is read.
  void solve_if_enough(std::vector<ClassRecord>& waiting, bool are_stored) {
    if (waiting.empty()) return;
    const std::size_t bytes_each = 2 * sizeof(ClassRecord) + sizeof(Values) +
                                   std::min(rules_.geometry().empties(waiting[0].position), 12) *
                                       (sizeof(ClassQuestion) + 4 * sizeof(void*));
    if (waiting.size() * bytes_each >= work_bytes_ ||
        (children_->is_in_memory() && waiting.size() >= 1 << 14))
      solve(waiting, are_stored);
  }

  // Leaves the first layer past the horizon in layer_. Solving each class once, a layer at a time,
  // costs what the whole game's proof does, where a search from each stored class would not end.
  void solve_past_horizon() {
    std::deque<PagedLayer> layers;
    PagedLayer& last_stored = layers.emplace_back(room_for_keys_, Reals::none);
    const auto take = [&](const std::vector<ClassRecord>& records) {
      for (const ClassRecord& record : records) last_stored.append(record.position);
    };
    // Any damage is reported when that layer's turn comes.
    store_.scan(game_.layers.back(), {take, [](const DamagedClass&) {}});
    last_stored.finish();
    std::uint64_t total = 0;
    while (layers.back().size() != 0) {
      const PagedLayer& parents = layers.back();
      find_next_layer(rules_, parents, work_bytes_,
                      layers.emplace_back(room_for_keys_, Reals::none));
      total += layers.back().size();
      progress_.update({rules_.name() + ": finding the positions past the horizon",
                        layers.size() - 1, static_cast<std::uint64_t>(game_.horizon.value()) + 2,
                        "layers"});
    }
    for (std::uint64_t done = 0; layers.size() > 1; layers.pop_back()) {
      begin_layer();
      std::vector<ClassRecord> waiting;
      for (std::size_t number = 0; number < layers.back().pages(); ++number) {
        const auto page = layers.back().load(number);
        for (std::size_t i = 0; i < page->size(); ++i) waiting.push_back({page->position(i)});
        solve_if_enough(waiting, false);
        progress_.update(
            {rules_.name() + ": solving past the horizon", done += page->size(), total, "classes"});
      }
      solve(waiting, false);
      layer_->finish();
    }
  }

  void prove_layer(const LayerInfo& layer) {
    begin_layer();
    std::vector<ClassRecord> waiting;
    std::optional<Position> previous;
    orientations_ = 0;
    const std::uint64_t found_before = findings_.total();
    scan_layer(store_, layer, findings_, [&](const std::vector<ClassRecord>& records) {
      for (const ClassRecord& record : records) {
        if (record.position.pieces() != layer.pieces ||
            (previous && !stored_before(*previous, record.position))) {
          fault(record.position, "it is stored out of order");
          continue;
        }
        previous = record.position;
        waiting.push_back(record);
      }
      solve_if_enough(waiting, true);
      progress_.update(
          {rules_.name() + ": proving", done_ += records.size(), game_.classes(), "classes"});
    });
    solve(waiting, true);
    layer_->finish();
    if (findings_.total() != found_before) return;
    if (rules_.has_passes()) check_passes();
    if (layer_->size() != layer.classes || orientations_ != layer.orientations) {
      findings_.add(rules_, std::nullopt,
                    fmt::format("the counts of the layer with {} pieces are wrong", layer.pieces));
    }
  }

  // Adds the classes to the layer with their proven values, and empties the list.
  void solve(std::vector<ClassRecord>& records, bool are_stored) {
    std::vector<Bundle> bundles((records.size() + Bundle::most_classes - 1) / Bundle::most_classes);
    std::vector<std::pair<Values, bool>> proven(records.size());
    const auto conclude = [&](std::size_t number) {
      back_up(std::exchange(bundles[number], {}), are_stored,
              &proven[number * Bundle::most_classes]);
    };
    tbb::parallel_for(std::size_t{0}, bundles.size(), [&](std::size_t number) {
      const auto rest = std::span(records).subspan(number * Bundle::most_classes);
      bundles[number] = ask_for_children(rest.first(std::min(rest.size(), Bundle::most_classes)));
      if (bundles[number].waiting.empty()) conclude(number);
    });
    std::vector<ClassQuestion*> waiting;
    for (const Bundle& bundle : bundles)
      waiting.insert(waiting.end(), bundle.waiting.begin(), bundle.waiting.end());
    answer_all(*children_, waiting);
    if (!waiting.empty()) tbb::parallel_for(std::size_t{0}, bundles.size(), conclude);
    for (std::size_t i = 0; i < records.size(); ++i)
      layer_->append(records[i].position, proven[i].first, proven[i].second);
    records.clear();
  }

  Bundle ask_for_children(std::span<const ClassRecord> records) const {
    Bundle bundle{records};
    std::size_t children = 0;
    for (const auto& [position, stored] : records) {
      Bits cells = 0;
      const bool is_passed = about_to_place(rules_, position, cells) != position;
      bundle.moves.emplace_back(cells, is_passed && cells != 0);
      children += count(cells);
    }
    bundle.children.reserve(children);
    for (std::size_t i = 0; i < records.size(); ++i) {
      const auto [cells, passes] = bundle.moves[i];
      const Position from = passes ? records[i].position.passed() : records[i].position;
      for (const int cell : Cells(cells)) {
        ClassQuestion& child =
            bundle.children.emplace_back(ClassQuestion{rules_.class_of(rules_.place(from, cell))});
        if (!try_to_answer(*children_, child)) bundle.waiting.push_back(&child);
      }
    }
    return bundle;
  }

  void back_up(const Bundle& bundle, bool are_stored, std::pair<Values, bool>* proven) {
    const ClassQuestion* child = bundle.children.data();
    std::uint64_t orientations = 0;
    for (std::size_t i = 0; i < bundle.stored.size(); ++i) {
      const auto& [position, stored] = bundle.stored[i];
      const auto [cells, passes] = bundle.moves[i];
      Backup backup;
      std::optional<int> missing;
      for (const int cell : Cells(cells)) {
        if (const std::optional<Values>& answer = child++->answer) {
          backup.add(answer->before(cell));
        } else if (!missing) {
          missing = cell;
        }
      }
      if (missing) {
        fault(passes ? position.passed() : position,
              fmt::format("the position after {} is not stored", rules_.move_name(*missing)));
        continue;
      }
      const Values values = cells == 0 ? Values::finished(rules_.final_score(position))
                            : passes   ? backup.result().before(pass_move)
                                       : backup.result();
      proven[i] = {values, passes};
      if (!are_stored) continue;
      orientations += rules_.geometry().orientations(position);
      if (rules_.class_of(position) != position)
        fault(position, "it is not its class's own position");
      if (auto problem = difference(stored, values, tolerance_))
        fault(position, std::move(*problem));
    }
    orientations_ += orientations;
  }

  // Marks the positions' classes in the layer, or those after their passes.
  void reach(const std::vector<Position>& positions, bool after_pass, const char* problem) {
    std::vector<ClassQuestion> questions(positions.size());
    std::vector<ClassQuestion*> waiting;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      questions[i].canonical = rules_.class_of(after_pass ? positions[i].passed() : positions[i]);
      if (!try_to_answer(*layer_, questions[i])) waiting.push_back(&questions[i]);
    }
    answer_all(*layer_, waiting);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (!questions[i].answer) fault(positions[i], problem);
    }
  }

  // The position after a pass is in the same layer, so it can be looked for only once that is
  // whole.
  void check_passes() {
    std::vector<Position> passers;
    for (std::size_t number = 0; number < layer_->pages(); ++number) {
      const auto page = layer_->load(number);
      for (std::size_t i = 0; i < page->size(); ++i) {
        if (page->entry(i).must_pass) passers.push_back(page->position(i));
      }
      if (number + 1 == layer_->pages() || passers.size() * 2 * sizeof(ClassQuestion) >
                                               std::min<std::uint64_t>(work_bytes_, 1 << 26))
        reach(std::exchange(passers, {}), true, "the position after its pass is not stored");
    }
  }

  void check_all_reached(const PagedLayer& layer) {
    for (std::size_t number = 0; number < layer.pages(); ++number) {
      const auto page = layer.load(number);
      for (std::size_t i = 0; i < page->size(); ++i) {
        if (!page->entry(i).is_reached)
          fault(page->position(i), "it is stored, but no move leads to it");
      }
    }
  }

  ClassStore& store_;
  const GameInfo& game_;
  const Rules& rules_;
  Findings& findings_;
  Progress& progress_;
  Tolerance tolerance_;
  Reals reals_;
  std::uint64_t work_bytes_;
  PageRoom room_;
  PageRoom room_for_keys_;
  std::unique_ptr<PagedLayer> layer_;
  std::unique_ptr<PagedLayer> children_;
  std::atomic<std::uint64_t> orientations_ = 0;
  std::uint64_t done_ = 0;
};

}  // namespace

void prove_classes(ClassStore& store, const VerifyScope& scope, Findings& findings,
                   Progress& progress) {
  const std::uint64_t memory =
      std::min(scope.resources.memory.value_or(UINT64_MAX), available_memory());
  const char* temporary = std::getenv("TMPDIR");
  // /tmp is often in memory.
  const Path scratch =
      scope.scratch.value_or(temporary != nullptr && *temporary != 0 ? temporary : "/var/tmp");
  Proof(store, std::max(memory - std::min(memory, bytes_beside_proof), memory / 8), scratch,
        findings, progress)
      .run();
}

}  // namespace plybase

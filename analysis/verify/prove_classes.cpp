#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <cmath>

#include "analysis/verify/proven_layer.h"
#include "analysis/verify/verify.h"
#include "games/notation/names.h"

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

template <class Real>
class Proof {
 public:
  Proof(ClassStore& store, Tolerance tolerance, Findings& findings, Progress& progress)
      : store_(store),
        game_(store.game()),
        rules_(*game_.rules),
        tolerance_(tolerance),
        findings_(findings),
        progress_(progress) {}

  void run() {
    const std::uint64_t found_before = findings_.total();
    if (game_.is_past_horizon(game_.layers.back().pieces)) {
      return findings_.add(rules_, std::nullopt, "it has classes past its horizon");
    }
    if (game_.is_past_horizon(game_.layers.back().pieces + 1)) solve_past_horizon();
    for (std::size_t index = game_.layers.size(); index-- > 0;) {
      const LayerInfo& layer = game_.layers[index];
      children_ = std::exchange(layer_, {});
      layer_ = ProvenLayer<Real>(layer.classes, game_.has_random_values);
      prove_layer(layer);
      // All that follows from a faulty layer would only repeat its fault.
      if (findings_.total() != found_before) return;
      check_all_reached(children_);
    }
    if (const auto start = layer_.keys().find(rules_.class_of(rules_.start()))) {
      layer_.mark_reached(*start);
    } else {
      fault(rules_.start(), "the start is not stored");
    }
    check_all_reached(layer_);
  }

 private:
  void fault(Position position, std::string problem) {
    findings_.add(rules_, rules_.in_turn(position), std::move(problem));
  }

  // Leaves the first layer past the horizon in layer_. Solving each class once, a layer at a time,
  // costs what the whole game's proof does, where a search from each stored class would not end.
  void solve_past_horizon() {
    LayerKeys last_stored;
    const auto take = [&](const std::vector<ClassRecord>& records) {
      for (const ClassRecord& record : records) last_stored.append(record.position);
    };
    // Any damage is reported when that layer's turn comes.
    store_.scan(game_.layers.back(), {take, [](const DamagedClass&) {}});
    const auto horizon = static_cast<std::uint64_t>(game_.horizon.value());
    std::vector<LayerKeys> layers;
    std::uint64_t total = 0;
    for (layers.push_back(last_stored.children(rules_)); layers.back().size() != 0;
         layers.push_back(layers.back().children(rules_))) {
      total += layers.back().size();
      progress_.update({rules_.name() + ": finding the positions past the horizon", layers.size(),
                        horizon + 1, "layers"});
    }
    for (std::uint64_t done = 0; !layers.empty(); layers.pop_back()) {
      children_ = std::exchange(layer_, {});
      layer_ = ProvenLayer<Real>(std::move(layers.back()), game_.has_random_values);
      for (std::size_t first = 0, end = 0; first < layer_.size(); first = end) {
        end = std::min(first + (1 << 18), layer_.size());
        tbb::parallel_for(first, end, [&](std::size_t index) {
          layer_.set(index, values_from_children(layer_.keys().position(index)).value());
        });
        progress_.update(
            {rules_.name() + ": solving past the horizon", done += end - first, total, "classes"});
      }
      passes_.clear();
    }
  }

  void prove_layer(const LayerInfo& layer) {
    std::vector<ClassRecord> waiting;
    orientations_ = 0;
    const std::uint64_t found_before = findings_.total();
    scan_layer(store_, layer, findings_, [&](const std::vector<ClassRecord>& records) {
      for (const ClassRecord& record : records) {
        if (admit(record.position, layer.pieces)) waiting.push_back(record);
      }
      if (waiting.size() >= 1 << 15) prove_batch(waiting);
    });
    prove_batch(waiting);
    if (findings_.total() != found_before) return;
    check_passes();
    if (layer_.size() != layer.classes || orientations_ != layer.orientations) {
      findings_.add(rules_, std::nullopt,
                    fmt::format("the counts of the layer with {} pieces are wrong", layer.pieces));
    }
  }

  bool admit(Position position, int pieces) {
    if (position.pieces() != pieces || (layer_.size() > 0 && !stored_before(previous_, position))) {
      fault(position, "it is stored out of order");
      return false;
    }
    previous_ = position;
    layer_.append(position);
    return true;
  }

  // The records are the last ones that the layer was given.
  void prove_batch(std::vector<ClassRecord>& records) {
    const std::size_t first = layer_.size() - records.size();
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, records.size(), 256),
                      [&](const auto& range) {
                        std::uint64_t orientations = 0;
                        for (std::size_t i = range.begin(); i < range.end(); ++i) {
                          const auto& [position, stored] = records[i];
                          orientations += rules_.geometry().orientations(position);
                          if (rules_.class_of(position) != position) {
                            fault(position, "it is not its class's own position");
                          }
                          const std::optional<Values> proven = values_from_children(position);
                          if (!proven) continue;
                          layer_.set(first + i, *proven);
                          if (auto problem = difference(stored, *proven, tolerance_)) {
                            fault(position, std::move(*problem));
                          }
                        }
                        orientations_ += orientations;
                      });
    done_ += records.size();
    records.clear();
    progress_.update({rules_.name() + ": proving", done_, game_.classes(), "classes"});
  }

  std::optional<Values> values_from_children(Position position) {
    const Bits placements = rules_.placements(position);
    if (placements == 0) {
      if (!rules_.must_pass_without_placement(position)) {
        return Values::finished(rules_.final_score(position));
      }
      passes_.local().push_back(position);
      const std::optional<Values> after = values_from_children(position.passed());
      return after ? std::optional(after->before(pass_move)) : std::nullopt;
    }
    Backup backup;
    for (const int cell : Cells(placements)) {
      const Position child = rules_.place(position, cell);
      if (const auto index = children_.keys().find(rules_.class_of(child))) {
        children_.mark_reached(*index);
        backup.add(children_.get(*index).before(cell));
      } else {
        fault(position, fmt::format("the position after {} is not stored",
                                    move_name(rules_.geometry(), cell)));
        return std::nullopt;
      }
    }
    return backup.result();
  }

  // The position after a pass is in the same layer, so it can be looked for only once that is
  // whole.
  void check_passes() {
    for (std::vector<Position>& passes : passes_) {
      tbb::parallel_for(std::size_t{0}, passes.size(), [&](std::size_t i) {
        const auto after = layer_.keys().find(rules_.class_of(passes[i].passed()));
        after ? layer_.mark_reached(*after)
              : fault(passes[i], "the position after its pass is not stored");
      });
      passes.clear();
    }
  }

  void check_all_reached(const ProvenLayer<Real>& layer) {
    for (std::size_t index = 0; index < layer.size(); ++index) {
      if (!layer.is_reached(index)) {
        fault(layer.keys().position(index), "it is stored, but no move leads to it");
      }
    }
  }

  ClassStore& store_;
  const GameInfo& game_;
  const Rules& rules_;
  Tolerance tolerance_;
  Findings& findings_;
  Progress& progress_;
  ProvenLayer<Real> layer_;
  ProvenLayer<Real> children_;
  Position previous_;
  std::atomic<std::uint64_t> orientations_ = 0;
  std::uint64_t done_ = 0;
  tbb::enumerable_thread_specific<std::vector<Position>> passes_;
};

}  // namespace

void prove_classes(ClassStore& store, Findings& findings, Progress& progress) {
  if (store.game().layout == Layout::rows) {
    Proof<double>(store, {1e-12, 1e-12}, findings, progress).run();
  } else {
    Proof<float>(store, {2e-5, 1e-3}, findings, progress).run();
  }
}

}  // namespace plybase
